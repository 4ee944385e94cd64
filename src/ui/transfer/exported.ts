import { EditorState, Text } from '@codemirror/state';
import type { Entry } from '../../formats/types.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import { recordsOf } from '../../train/annotation.ts';
import { cutInto } from '../../train/examples.ts';
import type { ReadyModel } from '../controllers/model.ts';
import { entitiesIn, entityField, replaceEntities } from '../editor/entity-field.ts';
import { reviewOf, uncheckedText } from '../editor/review-field.ts';
import { shownLabel } from '../models.ts';

/** Each document's records, with what the editor would show once the model had read all of it. */
export async function entriesOf(
  documents: Pick<WorkDocument, 'title' | 'annotation'>[],
  { tagger, choice }: ReadyModel,
  signal: AbortSignal,
  onProgress: (title: string, fraction: number) => void,
): Promise<Entry[]> {
  const states = documents.map(({ annotation }) =>
    EditorState.create({
      doc: Text.of(annotation.text.split('\n')),
      extensions: [reviewOf(annotation), entityField],
    }),
  );
  // As one text, so that short documents share batches. No entity crosses a line break.
  let whole = '';
  const parts = states.map((state) => {
    const part = { start: whole.length, text: uncheckedText(state) };
    whole += `${part.text}\n`;
    return part;
  });
  const found = await tagger.tag(whole, {
    signal,
    onProgress: ({ done }) =>
      onProgress(documents[parts.findLastIndex(({ start }) => start <= done)].title, done / whole.length),
  });
  return cutInto(found, parts).flatMap(({ text, entities }, i) => {
    const { title, annotation } = documents[i];
    const predicted = entities.map((entity) => ({ ...entity, label: shownLabel(entity.label, choice) }));
    const { state } = states[i].update({
      effects: replaceEntities.of({ entities: predicted, from: 0, to: text.length }),
    });
    return recordsOf(annotation, entitiesIn(state)).map((record) => ({ ...record, file: title }));
  });
}
