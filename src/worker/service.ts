// The Web Worker's entry: everything from text to entities happens here, off the page's thread.
import { wrap } from 'comlink';
import { LocalTagger } from '../tagger/local-tagger.ts';
import { cancel, untilCancelled } from './cancellation.ts';
import { offer, reporter } from './offer.ts';
import { browserPlatform } from './platform.ts';
import type { TaggerService, TaggerState } from './protocol.ts';

let tagger: LocalTagger;

function state(): TaggerState {
  return { labels: tagger.labels, engine: tagger.engine };
}

async function cancellable<Result>(
  id: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<TaggerState & { result: Result }> {
  return { result: await untilCancelled(id, work), ...state() };
}

offer<TaggerService>({
  async open(id, { models, backbone, engine, locations }, inflater) {
    const options = { model: models, backbone, engine, onProgress: reporter(id) };
    const platform = browserPlatform(locations, () => (tagger ? undefined : wrap(inflater)));
    tagger = await LocalTagger.create(platform, options);
    // Or a tagger that is soon disposed of would leave nothing for the next visit.
    await platform.stored();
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
  cancel,
});
