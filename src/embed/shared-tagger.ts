// The one tagger behind every `<zhuanming-text>` and `highlight()` of a page. It starts with the first text.
import { withDictionary } from '../tagger/dictionary.ts';
import type { Tagger, TaggerOptions } from '../tagger/types.ts';
import type { Document, Entity } from '../text/span.ts';
import { WorkerTagger } from '../worker/worker-tagger.ts';

type Model = NonNullable<TaggerOptions['model']>;

interface Request {
  texts: string[];
  signal: AbortSignal;
  documents: Document<Entity>[];
}

/** Requests that share one call to the worker. */
interface Party {
  model?: Model;
  requests: Request[];
  length: number;
  answered: Promise<void>;
}

/** In characters. Each answer makes the page lay itself out, so many short texts must not come one by one. */
const PARTY_LENGTH = 2000;

let options: Omit<TaggerOptions, 'signal'> = {};
let running: { tagger: Tagger; model: Model } | undefined;
/** Callers take turns, because each may want another model. */
let lastTurn: Promise<unknown> = Promise.resolve();
/** The last turn, while it has not begun. */
let gathering: Party | undefined;

/** Sets how the shared tagger starts. One that is running ends, once it has answered the texts that wait. */
export function configureHighlights(settings: Omit<TaggerOptions, 'signal'>): void {
  // An iterator can be read only once, and the tagger may be started again.
  options = { ...settings, dictionary: [...(settings.dictionary ?? [])] };
  gathering = undefined;
  void inTurn(discard);
}

export async function tagShared(
  texts: string[],
  model: Model | undefined,
  signal: AbortSignal,
): Promise<Document<Entity>[]> {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (!gathering || gathering.length + length > PARTY_LENGTH || !sameModel(gathering.model, model))
    gathering = partyFor(model);
  const request: Request = { texts, signal, documents: [] };
  gathering.requests.push(request);
  gathering.length += length;
  await gathering.answered;
  signal.throwIfAborted();
  return request.documents;
}

function partyFor(model: Model | undefined): Party {
  const answered = inTurn(() => {
    if (gathering === party) gathering = undefined;
    return answer(
      party.requests.filter(({ signal }) => !signal.aborted),
      model,
    );
  });
  const party: Party = { model, requests: [], length: 0, answered };
  return party;
}

async function answer(requests: Request[], model: Model | undefined): Promise<void> {
  if (!requests.length) return;
  const texts = requests.flatMap((request) => request.texts);
  // A party is short, so only a text that is alone is worth cancelling.
  const signal = requests.length === 1 ? requests[0].signal : undefined;
  const attempt = async (): Promise<Document<Entity>[]> =>
    (await taggerWith(model ?? options.model ?? 'general')).tagAll(texts, { signal });
  // A worker that was already running may have been killed since, so a new one gets a try.
  const again = (): Promise<Document<Entity>[]> => {
    signal?.throwIfAborted();
    discard();
    return attempt();
  };
  const documents = await (running ? attempt().catch(again) : attempt());
  for (const request of requests) request.documents = documents.splice(0, request.texts.length);
}

function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function taggerWith(model: Model): Promise<Tagger> {
  running ??= {
    tagger: withDictionary(await WorkerTagger.create({ ...options, model }), options.dictionary),
    model,
  };
  if (!sameModel(running.model, model)) await running.tagger.setModel(model);
  running.model = model;
  return running.tagger;
}

function sameModel(a: Model | undefined, b: Model | undefined): boolean {
  const [first, second] = [[a].flat(), [b].flat()];
  return first.length === second.length && first.every((source, i) => source === second[i]);
}

function discard(): void {
  running?.tagger.dispose();
  running = undefined;
}
