import { type EditorState, findClusterBreak, type TransactionSpec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Stretch } from '../../text/span.ts';
import { entitiesIn } from '../editor/entity-field.ts';
import {
  canBeEntity,
  check,
  isChecked,
  mark,
  markUnseen,
  reshape,
  selectedEntity,
  selecting,
  targetOf,
  uncheck,
  unmark,
} from './corrections.ts';
import { currentSentence, offerField } from './review-marks.ts';

export interface ReviewContext {
  /** The labels on offer. */
  labels: string[];
  /** The unchecked sentences, the least certain first. */
  queue: Stretch[];
}

/** The change to make, or nothing if there is none to make here. */
export type Command = (state: EditorState, context: ReviewContext) => TransactionSpec | undefined;

export function labelling(label: string): Command {
  return (state) => {
    const target = targetOf(state);
    if (!target || !canBeEntity(state, target)) return undefined;
    return { ...mark(state, { start: target.start, end: target.end, label }), ...selecting(target) };
  };
}

export function goingTo({ start }: Stretch): TransactionSpec {
  return { selection: { anchor: start }, effects: EditorView.scrollIntoView(start, { yMargin: 120 }) };
}

const toEntity =
  (forward: boolean): Command =>
  (state) => {
    const { from, to } = state.selection.main;
    // A widening search, since listing a long text's entities at each key would lag.
    for (let reach = 1000; ; reach *= 10) {
      const entity = forward
        ? entitiesIn(state, { start: to, end: to + reach }).at(0)
        : entitiesIn(state, { start: Math.max(from - reach, 0), end: from }).at(-1);
      if (entity || reach > state.doc.length) return entity && selecting(entity);
    }
  };

const movingEdge =
  (edge: keyof Stretch, forward: boolean): Command =>
  (state) => {
    const entity = selectedEntity(state);
    if (!entity) return undefined;
    const line = state.doc.lineAt(entity[edge]);
    const moved = {
      ...entity,
      [edge]: line.from + findClusterBreak(line.text, entity[edge] - line.from, forward),
    };
    return canBeEntity(state, moved) ? reshape(state, entity, moved) : undefined;
  };

/** The sentence after the current one in the queue, or else the first. */
function nextInQueue(state: EditorState, queue: Stretch[]): Stretch | undefined {
  const start = currentSentence(state)?.start;
  const next = queue.at(queue.findIndex((sentence) => sentence.start === start) + 1) ?? queue.at(0);
  return next?.start === start ? undefined : next;
}

export const COMMANDS = {
  remove: (state) => {
    const target = targetOf(state);
    return target && entitiesIn(state, target).length ? unmark(state, target) : undefined;
  },
  labelOthers: (state) =>
    state.field(offerField).length ? markUnseen(state, state.field(offerField)) : undefined,
  nextEntity: toEntity(true),
  previousEntity: toEntity(false),
  startLeft: movingEdge('start', false),
  startRight: movingEdge('start', true),
  endLeft: movingEdge('end', false),
  endRight: movingEdge('end', true),
  check: (state, { labels, queue }) => {
    const sentence = currentSentence(state);
    if (!sentence) return undefined;
    const next = nextInQueue(state, queue);
    if (isChecked(state, sentence)) return next && goingTo(next);
    // Until the model has read it, a sentence that shows nothing would pass for one that has nothing.
    if (!queue.some(({ start }) => start === sentence.start)) return undefined;
    const checking = check(state, sentence, labels);
    if (!next) return checking;
    const going = goingTo(next);
    return {
      ...checking,
      selection: going.selection,
      effects: [checking.effects ?? [], going.effects ?? []].flat(),
    };
  },
  uncheck: (state) => {
    const sentence = currentSentence(state);
    return sentence && isChecked(state, sentence) ? uncheck(state, sentence) : undefined;
  },
  skip: (state, { queue }) => {
    const next = nextInQueue(state, queue);
    return next && goingTo(next);
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

/** The first key of each is the one that the hints show. */
export const KEYS: Record<CommandName, string[]> = {
  remove: ['Delete', 'Backspace'],
  labelOthers: ['a'],
  nextEntity: ['j'],
  previousEntity: ['k'],
  startLeft: [','],
  startRight: ['.'],
  endLeft: ['['],
  endRight: [']'],
  check: ['Enter'],
  uncheck: ['u'],
  skip: ['n'],
};
