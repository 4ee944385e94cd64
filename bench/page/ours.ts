import { createTagger } from '../../src/index.ts';
import type { OurSetup } from '../protocol.ts';
import type { Subject } from './subject.ts';

export async function openOurs({ model, backbone, engine }: OurSetup): Promise<Subject> {
  const tagger = await createTagger({ model, backbone, engine });
  // A tagger falls back by itself, which would put a CPU's time in the GPU's column.
  const requireEngine = (): void => {
    if (tagger.engine.name !== engine)
      throw new Error(`The ${engine} engine failed, and ${tagger.engine.name} took over.`);
  };
  return {
    engine: tagger.engine,
    tag: (text) => tagger.tag(text).then(requireEngine),
    // One way only: a second would be answered from the tagger's memory of these sentences.
    bulk: { tagAll: (texts) => tagger.tagAll(texts).then(requireEngine) },
  };
}
