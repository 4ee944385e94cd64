import { EditorState, Text } from '@codemirror/state';
import type { Entry } from '../../formats/types.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import { recordsOf } from '../../train/annotation.ts';
import type { ReadyModel } from '../controllers/model.ts';
import { entitiesIn, entityField } from '../editor/entity-field.ts';
import { placed } from '../editor/placed.ts';
import { reviewOf, uncheckedText } from '../editor/review-field.ts';
import { shownLabel } from '../models.ts';

/** Each document's records, with what the editor would show once the model had read all of it. */
export async function entriesOf(
  documents: Pick<WorkDocument, 'title' | 'annotation'>[],
  { tagger, choice }: ReadyModel,
  signal: AbortSignal,
  onProgress: (title: string, fraction: number) => void,
): Promise<Entry[]> {
  const total = documents.reduce((sum, { annotation }) => sum + annotation.text.length, 0);
  const entries: Entry[] = [];
  let before = 0;
  for (const { title, annotation } of documents) {
    const [doc, review] = [Text.of(annotation.text.split('\n')), reviewOf(annotation)];
    const { entities } = await tagger.tag(uncheckedText(EditorState.create({ doc, extensions: review })), {
      signal,
      onProgress: ({ done }) => onProgress(title, (before + done) / total),
    });
    const predicted = entities.map((entity) => ({ ...entity, label: shownLabel(entity.label, choice) }));
    const state = EditorState.create({
      doc,
      extensions: [review, entityField.init(() => placed(predicted))],
    });
    for (const record of recordsOf(annotation, entitiesIn(state))) entries.push({ ...record, file: title });
    before += annotation.text.length;
  }
  return entries;
}
