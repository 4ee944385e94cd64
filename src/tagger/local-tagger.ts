import { readBackbone, type Backbone } from '../model/backbone.ts';
import type { EngineHost } from '../model/engines/select.ts';
import { readHead, type Head } from '../model/head.ts';
import { Crf } from '../model/networks/crf.ts';
import type { EngineInfo } from '../model/ops.ts';
import { remember } from '../remember.ts';
import type { Document, Entity } from '../text/span.ts';
import { tagCount } from '../text/tags.ts';
import { Tokenizer } from '../text/tokenizer.ts';
import {
  BACKBONE_NAMES,
  backboneFile,
  DEFAULT_BACKBONE,
  DEFLATED,
  ENGINE_CHOICES,
  headFile,
  type BackboneName,
} from './catalogue.ts';
import { Pipeline } from './pipeline.ts';
import { RecoveringRunner } from './recovering-runner.ts';
import { tagStream } from './stream.ts';
import type { LoadOptions, ModelSource, Tagger, TaggerOptions, TagOptions, Texts } from './types.ts';

/** What a tagger needs from the browser or from Node. */
export interface Platform extends EngineHost {
  readBuiltIn(file: string, options?: LoadOptions): Promise<Uint8Array>;
  read(location: string | URL, options?: LoadOptions): Promise<Uint8Array>;
  /** Undoes zlib's deflate, whose checksum shows any damage. */
  inflate(bytes: Uint8Array): Promise<Uint8Array>;
}

interface HeadFile {
  bytes: Uint8Array;
  source: string;
}

/** A backbone that is ready to run. */
export interface LoadedBackbone extends Omit<Backbone, 'weights' | 'vocabulary' | 'variants'> {
  tokenizer: Tokenizer;
  runner: RecoveringRunner;
}

export async function loadBackbone(platform: Platform, options: TaggerOptions): Promise<LoadedBackbone> {
  return startBackbone(platform, await fetchBackbone(platform, options), options);
}

async function fetchBackbone(platform: Platform, options: TaggerOptions): Promise<Backbone> {
  const { backbone: name = DEFAULT_BACKBONE, engine = 'auto', onProgress, signal } = options;
  requireOneOf('backbone', name, BACKBONE_NAMES);
  requireOneOf('engine', engine, ENGINE_CHOICES);
  const file = backboneFile(name);
  let bytes = await platform.readBuiltIn(file, { onProgress, signal });
  if (file.endsWith(DEFLATED)) {
    bytes = await platform.inflate(bytes).catch((cause: unknown) => {
      throw new Error(`${file} is damaged or cut short. Get it again.`, { cause });
    });
  }
  return readBackbone(bytes, file);
}

async function startBackbone(
  platform: Platform,
  backbone: Backbone,
  { engine = 'auto' }: TaggerOptions,
): Promise<LoadedBackbone> {
  const { id, sizes, featureLayers, vocabulary, variants } = backbone;
  const runner = await RecoveringRunner.start(backbone, engine, platform);
  return { id, sizes, featureLayers, tokenizer: new Tokenizer(vocabulary, variants), runner };
}

/** A tagger that computes on the calling thread: a Web Worker's, or Node's. */
export class LocalTagger implements Tagger {
  private pipeline!: Pipeline;
  /** Engines keep uploaded weights, so a head that comes back must be known again. */
  private readonly heads: { bytes: Uint8Array; head: Head }[] = [];
  private readonly pipelines = new Map<string, Pipeline>();
  /** Calls wait for the changes of model that were asked for before them. */
  private switching: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly platform: Platform,
    private readonly backboneName: BackboneName,
    private readonly backbone: LoadedBackbone,
  ) {}

  static async create(platform: Platform, options: TaggerOptions = {}): Promise<LocalTagger> {
    const { model = 'general', backbone = DEFAULT_BACKBONE, signal } = options;
    requireOneOf('backbone', backbone, BACKBONE_NAMES);
    const failure = new AbortController();
    const untilFailure = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
    const [files, fetched] = await Promise.all([
      readHeadFiles(platform, model, backbone, untilFailure),
      fetchBackbone(platform, { ...options, signal: untilFailure }),
    ]).catch((error: unknown) => {
      // A wrong model name must not leave the long download running.
      failure.abort();
      throw error;
    });
    const tagger = new LocalTagger(platform, backbone, await startBackbone(platform, fetched, options));
    try {
      signal?.throwIfAborted();
      tagger.use(files);
      return tagger;
    } catch (error) {
      tagger.dispose();
      throw error;
    }
  }

  get labels(): string[] {
    return this.pipeline.labels;
  }

  get engine(): EngineInfo {
    return this.backbone.runner.info;
  }

  async tag(text: string, options?: TagOptions): Promise<Document<Entity>> {
    if (typeof text !== 'string')
      throw new TypeError('tag() takes a string. For a list of them, use tagAll().');
    return (await this.tagAll([text], options))[0];
  }

  async tagAll(texts: string[], options?: TagOptions): Promise<Document<Entity>[]> {
    if (!Array.isArray(texts) || texts.some((text) => typeof text !== 'string')) {
      throw new TypeError('tagAll() takes an array of strings.');
    }
    await this.switching;
    this.backbone.runner.requireLive();
    return this.pipeline.tagAll(texts, options);
  }

  tagStream(texts: Texts, { signal }: TagOptions = {}): AsyncGenerator<Document<Entity>> {
    return tagStream(this, texts, signal);
  }

  setModel(model: ModelSource | ModelSource[]): Promise<void> {
    const change = this.switching.then(async () =>
      this.use(await readHeadFiles(this.platform, model, this.backboneName)),
    );
    this.switching = change.catch(() => undefined);
    return change;
  }

  dispose(): void {
    this.backbone.runner.dispose();
  }

  private use(files: HeadFile[]): void {
    this.backbone.runner.requireLive();
    const indices = files.map(({ bytes, source }) => {
      const known = this.heads.findIndex((other) => sameBytes(other.bytes, bytes));
      return known >= 0
        ? known
        : this.heads.push({ bytes, head: readHead(bytes, source, this.backbone) }) - 1;
    });
    const heads = indices.map((i) => this.heads[i].head);
    this.pipeline = remember(this.pipelines, indices.join(), () => pipelineOf(heads, this.backbone));
  }
}

function pipelineOf(heads: Head[], { tokenizer, runner }: LoadedBackbone): Pipeline {
  const decoders = heads.map(({ labels, weights }) => ({
    labels,
    crf: new Crf(weights.transitions.values, tagCount(labels.length)),
  }));
  return new Pipeline(
    tokenizer,
    {
      get batchTokens() {
        return runner.batchTokens;
      },
      get concurrent() {
        return runner.info.name === 'webgpu';
      },
      score: (batch) => runner.run(heads, batch),
    },
    decoders,
  );
}

export function readHeadFiles(
  platform: Platform,
  models: ModelSource | ModelSource[],
  backbone: BackboneName,
  signal?: AbortSignal,
): Promise<HeadFile[]> {
  const list = Array.isArray(models) ? models : [models];
  if (!list.length) throw new Error('The list of models is empty. Name at least one.');
  return Promise.all(
    list.map(async (model) => {
      if (model instanceof Uint8Array)
        return { bytes: new Uint8Array(model), source: 'The model given as bytes' };
      const builtIn = headFile(String(model), backbone);
      return {
        bytes: await (builtIn ? platform.readBuiltIn(builtIn, { signal }) : platform.read(model, { signal })),
        source: builtIn ?? String(model),
      };
    }),
  );
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

function requireOneOf(option: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new Error(`There is no ${option} "${value}". Choose from: ${choices.join(', ')}.`);
}
