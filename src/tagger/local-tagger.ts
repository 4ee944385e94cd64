import { readBackbone, type Backbone } from '../model/backbone.ts';
import type { EngineHost } from '../model/engines/select.ts';
import { readHead, requireFit, tokenizerOf, type Head } from '../model/head.ts';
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
  ENGINE_CHOICES,
  headFile,
  MODEL_NAMES,
  type BackboneName,
} from './catalogue.ts';
import type { Thresholds } from './decode.ts';
import { DISPOSED } from './messages.ts';
import { Pipeline } from './pipeline.ts';
import { RecoveringRunner } from './recovering-runner.ts';
import { tagStream } from './stream.ts';
import type { LoadOptions, ModelSource, Tagger, TaggerOptions, TagOptions, Texts } from './types.ts';

/** What a tagger needs from the browser or from Node. */
export interface Platform extends EngineHost {
  /** A deflated file is given inflated. */
  readBuiltIn(file: string, options?: LoadOptions): Promise<Uint8Array>;
  read(location: string | URL, options?: LoadOptions): Promise<Uint8Array>;
}

export interface HeadFile {
  bytes: Uint8Array;
  source: string;
}

/** A backbone that is ready to run. */
export interface LoadedBackbone extends Omit<Backbone, 'weights' | 'vocabulary' | 'variants'> {
  tokenizer: Tokenizer;
  runner: RecoveringRunner;
}

export async function loadBackbone(platform: Platform, options: TaggerOptions): Promise<LoadedBackbone> {
  requireKnownChoices(options);
  const { backbone: name = DEFAULT_BACKBONE, engine = 'auto', onProgress, signal } = options;
  const file = backboneFile(name);
  const loading = platform
    .readBuiltIn(file, { onProgress, signal })
    .then((bytes) => readBackbone(bytes, file));
  const runner = await RecoveringRunner.start(loading, engine, platform);
  const { id, sizes, featureLayers, vocabulary, variants } = await loading;
  return { id, sizes, featureLayers, tokenizer: new Tokenizer(vocabulary, variants), runner };
}

/** A tagger that computes on the calling thread: a Web Worker's, or Node's. */
export class LocalTagger implements Tagger {
  private current!: { pipeline: Pipeline; runner: RecoveringRunner };
  private backbone?: LoadedBackbone;
  /** Runs the heads that have no backbone. */
  private headRunner?: RecoveringRunner;
  private disposed = false;
  /** Engines keep uploaded weights, so a head that comes back must be known again. */
  private readonly heads: { bytes: Uint8Array; head: Head }[] = [];
  private readonly pipelines = new Map<string, Pipeline>();
  /** Calls wait for the changes of model that were asked for before them. */
  private switching: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly platform: Platform,
    private readonly choices: Required<Pick<TaggerOptions, 'backbone' | 'engine'>>,
    private readonly thresholds?: Thresholds[],
  ) {}

  /** `thresholds`, one for each model, make it give possible spans in place of the best. See `Pipeline`. */
  static async create(
    platform: Platform,
    options: TaggerOptions = {},
    thresholds?: Thresholds[],
  ): Promise<LocalTagger> {
    const { model = 'general', backbone = DEFAULT_BACKBONE, engine = 'auto', onProgress, signal } = options;
    requireKnownChoices(options);
    const tagger = new LocalTagger(platform, { backbone, engine }, thresholds);
    try {
      await tagger.load(model, { onProgress, signal });
      signal?.throwIfAborted();
      return tagger;
    } catch (error) {
      tagger.dispose();
      throw error;
    }
  }

  get labels(): string[] {
    return this.current.pipeline.labels;
  }

  get engine(): EngineInfo {
    return this.current.runner.info;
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
    this.requireLive();
    return this.current.pipeline.tagAll(texts, options);
  }

  tagStream(texts: Texts, { signal }: TagOptions = {}): AsyncGenerator<Document<Entity>> {
    return tagStream(this, texts, signal);
  }

  setModel(model: ModelSource | ModelSource[]): Promise<void> {
    const change = this.switching.then(() => this.load(model));
    this.switching = change.catch(() => undefined);
    return change;
  }

  dispose(): void {
    this.disposed = true;
    this.backbone?.runner.dispose();
    this.headRunner?.dispose();
  }

  private requireLive(): void {
    if (!this.disposed) return;
    // An engine may have started since.
    this.dispose();
    throw new Error(DISPOSED);
  }

  private async load(
    model: ModelSource | ModelSource[],
    { onProgress, signal }: LoadOptions = {},
  ): Promise<void> {
    const { platform, choices } = this;
    this.requireLive();
    const failure = new AbortController();
    const untilFailure = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
    const ensureBackbone = async (): Promise<LoadedBackbone> =>
      (this.backbone ??= await loadBackbone(platform, { ...choices, onProgress, signal: untilFailure }));
    // A built-in name tells that the backbone is needed, so its download need not wait for the head's.
    const named = [model].flat().some((source) => typeof source === 'string' && MODEL_NAMES.includes(source));
    const reading = this.readHeads(model, untilFailure);
    const starting = named ? ensureBackbone() : undefined;
    const [read] = await Promise.all([reading, starting]).catch(async (error: unknown) => {
      // A wrong model name must leave neither the long download running, nor an engine that nothing disposes of.
      failure.abort();
      await starting?.catch(() => undefined);
      throw error;
    });
    const heads = read.map(({ head }) => head);
    const backbone = heads[0].backbone ? await ensureBackbone() : undefined;
    const runner =
      backbone?.runner ??
      (this.headRunner ??= await RecoveringRunner.start(undefined, choices.engine, platform));
    this.requireLive();
    if (backbone) for (const { head, source } of read) requireFit(head, source, backbone);

    const key = heads.map((head) => this.heads.findIndex((known) => known.head === head)).join();
    const pipeline = remember(this.pipelines, key, () =>
      pipelineOf(heads, backbone?.tokenizer ?? tokenizerOf(heads[0]), runner, this.thresholds),
    );
    this.current = { pipeline, runner };
  }

  /** Either all have a backbone, or there is one. */
  private async readHeads(
    model: ModelSource | ModelSource[],
    signal: AbortSignal,
  ): Promise<{ head: Head; source: string }[]> {
    const files = await readHeadFiles(this.platform, model, this.choices.backbone, signal);
    return files.map(({ bytes, source }) => {
      let head = this.heads.find((known) => sameBytes(known.bytes, bytes))?.head;
      if (!head) this.heads.push({ bytes, head: (head = readHead(bytes, source)) });
      if (!head.backbone && files.length > 1)
        throw new Error(
          `${source} has no backbone, so it cannot share a pass with other models. Use it alone.`,
        );
      return { head, source };
    });
  }
}

function pipelineOf(
  heads: Head[],
  tokenizer: Tokenizer,
  runner: RecoveringRunner,
  thresholds?: Thresholds[],
): Pipeline {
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
    thresholds,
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

function requireKnownChoices({ backbone = DEFAULT_BACKBONE, engine = 'auto' }: TaggerOptions): void {
  requireOneOf('backbone', backbone, BACKBONE_NAMES);
  requireOneOf('engine', engine, ENGINE_CHOICES);
}

function requireOneOf(option: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new Error(`There is no ${option} "${value}". Choose from: ${choices.join(', ')}.`);
}
