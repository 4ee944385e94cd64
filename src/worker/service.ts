// The Web Worker's entry: everything from text to entities happens here, off the page's thread.
import { expose } from 'comlink';
import { LocalTagger } from '../tagger/local-tagger.ts';
import { browserPlatform } from './platform.ts';
import type { ProgressMessage, TaggerService, TaggerState } from './protocol.ts';

let tagger: LocalTagger;
const running = new Map<number, AbortController>();

function state(): TaggerState {
  return { labels: tagger.labels, engine: tagger.engine };
}

function reporter(id: number): (progress: ProgressMessage['progress']) => void {
  return (progress) => postMessage({ progressOf: id, progress } satisfies ProgressMessage);
}

async function cancellable<Result>(
  id: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<TaggerState & { result: Result }> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    return { result: await work(controller.signal), ...state() };
  } finally {
    running.delete(id);
  }
}

expose({
  async open(id, { models, backbone, engine, pageUrl, weightsUrl }) {
    const options = { model: models, backbone, engine, onProgress: reporter(id) };
    tagger = await LocalTagger.create(browserPlatform(pageUrl, weightsUrl), options);
    return state();
  },
  async setModel(models) {
    await tagger.setModel(models);
    return state();
  },
  tag: (id, text, reportProgress) =>
    cancellable(id, (signal) =>
      tagger.tag(text, { signal, onProgress: reportProgress ? reporter(id) : undefined }),
    ),
  tagAll: (id, texts) => cancellable(id, (signal) => tagger.tagAll(texts, { signal })),
  cancel: (id) => running.get(id)?.abort(),
} satisfies TaggerService);
