import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TaggingController } from '../../src/ui/controllers/tagging.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const entity = (start, text, label = 'PER') => ({ start, end: start + text.length, text, label, score: 0.9 });

/** A controller whose tagger answers only when the test says so, aborted or not. */
function setUp(text, choice = 'general') {
  const runs = [];
  const tag = (text, options) =>
    new Promise((resolve, reject) => {
      runs.push({ text, ...options, reject, finish: (entities) => resolve({ text, entities }) });
    });
  const target = {
    textToTag: text,
    visible: { start: 0, end: 0 },
    composing: false,
    entities: [],
    showEntities: vi.fn(),
  };
  const host = { addController: vi.fn(), requestUpdate: vi.fn() };
  const sources = { target: () => target, model: () => ({ tagger: { tag }, choice }) };
  const controller = new TaggingController(host, sources);
  const edit = (next) => {
    target.textToTag = next;
    controller.invalidate();
  };
  return { controller, target, runs, edit };
}

const wait = () => vi.advanceTimersByTimeAsync(300);

test('quick keystrokes make one run', async () => {
  const { runs, edit } = setUp('');
  for (const text of ['迟', '迟雁', '迟雁声']) edit(text);
  await wait();
  expect(runs.map(({ text }) => text)).toEqual(['迟雁声']);
});

test('an edit aborts the run, and nothing it reports later is shown', async () => {
  const { controller, target, runs, edit } = setUp('迟雁声');
  void controller.start();
  edit('是迟雁声');
  expect(runs[0].signal.aborted).toBe(true);
  runs[0].onProgress({ sentences: [], done: 3, entities: [entity(0, '迟雁声')] });
  runs[0].finish([entity(0, '迟雁声')]);
  await wait();
  expect(target.showEntities).not.toHaveBeenCalled();

  runs[1].finish([entity(1, '迟雁声')]);
  await wait();
  expect(target.showEntities.mock.calls).toEqual([[[entity(1, '迟雁声')], 0]]);
  expect(controller.state).toEqual({ phase: 'done' });
});

test('nothing is tagged during a composition', async () => {
  const { target, runs, edit } = setUp('');
  target.composing = true;
  edit('chi yan');
  await wait();
  edit('迟雁');
  await wait();
  expect(runs).toEqual([]);
  target.composing = false;
  await wait();
  expect(runs.map(({ text }) => text)).toEqual(['迟雁']);
});

test('partial results are shown in steps, and stopping keeps them', async () => {
  const { controller, target, runs } = setUp('甲。乙。丙。丁。');
  void controller.start();
  runs[0].onProgress({ sentences: [], done: 2, entities: [entity(0, '甲')] });
  runs[0].onProgress({ sentences: [], done: 4, entities: [entity(2, '乙')] });
  await wait();
  expect(controller.state).toEqual({ phase: 'running', fraction: 0.5 });

  runs[0].onProgress({ sentences: [], done: 6, entities: [entity(4, '丙')] });
  controller.stop();
  runs[0].reject(runs[0].signal.reason);
  await wait();
  expect(controller.state).toEqual({ phase: 'stopped', fraction: 0.75 });
  expect(target.showEntities.mock.calls).toEqual([
    [[entity(0, '甲'), entity(2, '乙')], 0, 4],
    [[entity(4, '丙')], 4],
  ]);
});

test('the part in view is tagged out of turn, once', async () => {
  const { controller, target, runs } = setUp(`${'。'.repeat(1000)}迟雁声${'。'.repeat(1000)}`);
  target.visible = { start: 990, end: 1010 };
  void controller.start();
  await wait();
  runs[1].finish([entity(runs[1].text.indexOf('迟'), '迟雁声')]);
  await wait();
  expect(runs).toHaveLength(2);
  expect(target.showEntities.mock.calls).toEqual([[[entity(1000, '迟雁声')], 990, 1010]]);
});

test.each([
  ['all', 'PER'],
  ['resume', 'NAME'],
])('with the model %s, NAME is shown as %s', async (choice, label) => {
  const { controller, target, runs } = setUp('顾清妍', choice);
  const finished = controller.start();
  runs[0].finish([entity(0, '顾清妍', 'NAME')]);
  await finished;
  expect(target.showEntities).toHaveBeenCalledWith([entity(0, '顾清妍', label)], 0);
});

test('a failure keeps its cause', async () => {
  const { controller, runs } = setUp('顾清妍');
  const finished = controller.start();
  runs[0].reject(new Error('Out of memory.'));
  await finished;
  expect(controller.state).toEqual({ phase: 'failed', cause: 'Out of memory.' });
});
