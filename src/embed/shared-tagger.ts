// The one tagger behind every `<zhuanming-text>` and `highlight()` of a page. It starts with the first text.
import type { Tagger, TaggerOptions } from '../tagger/types.ts';
import type { Document, Entity } from '../text/span.ts';
import { WorkerTagger } from '../worker/worker-tagger.ts';

type Model = NonNullable<TaggerOptions['model']>;

let options: Omit<TaggerOptions, 'signal'> = {};
let running: { tagger: Tagger; model: Model } | undefined;
/** Callers take turns, because each may want another model. */
let lastTurn: Promise<unknown> = Promise.resolve();

/** Sets how the shared tagger starts. One that is running ends, once it has answered the texts that wait. */
export function configureHighlights(settings: Omit<TaggerOptions, 'signal'>): void {
  options = settings;
  void inTurn(discard);
}

export function tagShared(
  texts: string[],
  model: Model | undefined,
  signal: AbortSignal,
): Promise<Document<Entity>[]> {
  return inTurn(async () => {
    signal.throwIfAborted();
    const attempt = async (): Promise<Document<Entity>[]> =>
      (await taggerWith(model ?? options.model ?? 'general')).tagAll(texts, { signal });
    if (!running) return attempt();
    // A worker that was already running may have been killed since, so a new one gets a try.
    return attempt().catch(() => {
      signal.throwIfAborted();
      discard();
      return attempt();
    });
  });
}

function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function taggerWith(model: Model): Promise<Tagger> {
  running ??= { tagger: await WorkerTagger.create({ ...options, model }), model };
  if (!sameModel(running.model, model)) await running.tagger.setModel(model);
  running.model = model;
  return running.tagger;
}

function sameModel(a: Model, b: Model): boolean {
  const [first, second] = [[a].flat(), [b].flat()];
  return first.length === second.length && first.every((source, i) => source === second[i]);
}

function discard(): void {
  running?.tagger.dispose();
  running = undefined;
}
