// The page holds one contender, and times it by the page's own clock.
import type { FirstResult, Opening, Timings, Workload } from '../protocol.ts';
import type { Subject } from './subject.ts';

async function open(): Promise<{ subject: Subject; firstResult: FirstResult }> {
  if (!crossOriginIsolated)
    throw new Error('The page is not isolated, so WebAssembly would have one thread.');
  const { setup, sentence } = JSON.parse(decodeURIComponent(location.search.slice(1))) as Opening;
  // Imported late, so that neither side is charged for the other's code.
  const subject =
    setup.kind === 'ours'
      ? await (await import('./ours.ts')).openOurs(setup)
      : await (await import('./peer.ts')).openPeer(setup);
  await subject.tag(sentence);
  return { subject, firstResult: { firstResultMs: performance.now(), engine: subject.engine } };
}

async function time(subject: Subject, { singles, bulk }: Workload): Promise<Timings> {
  const timings: Timings = { sentenceMs: [], bulkMs: {} };
  for (const text of singles) timings.sentenceMs.push(await elapsed(() => subject.tag(text)));
  for (const [way, tagAll] of Object.entries(subject.bulk))
    timings.bulkMs[way] = await elapsed(() => tagAll(bulk));
  return timings;
}

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const opened = open();

window.bench = {
  firstResult: async () => (await opened).firstResult,
  time: async (workload) => time((await opened).subject, workload),
};
