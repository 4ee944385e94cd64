// Prints one set of training or dev data. Usage: make-set.ts NAME CORPORA WORK
import { sentencesOf } from '../src/text/sentences.ts';
import type { Document } from '../src/text/span.ts';
import { datasetOf, marking } from '../src/train/dataset.ts';
import { Random } from '../src/train/random.ts';
import { mentionsOf, recordOf, Sources } from './corpora.ts';
import { kindsOf } from './kinds.ts';
import { readTagged, reconcileCluener, reconcileDaily } from './pseudo-labels.ts';
import { simplifiedForms } from './variants.ts';
import { labelled, readMarked, readWritten, swapMentions, withCopies } from './written.ts';

const [name, folder, work] = process.argv.slice(2);
const sources = new Sources(folder, work);
const random = new Random(1);

const forms = simplifiedForms();
/** The compact backbone has no entries for traditional characters, so it must not be distilled on them. */
const simplify = (text: string): string =>
  text.replace(/./gu, (character) => forms.get(character) ?? character);

const EVERYDAY = ['chat', 'news', 'documents'];
/** The characters of each unlabelled text to have labelled. */
const UNLABELLED = { wikipedia: 140_000, news: 50_000, 'press-releases': 20_000 };

async function applicants(copies: number): Promise<Document[]> {
  return withCopies(readWritten('applicants').train, copies, (await kindsOf(sources, random)).resume, random);
}

const SETS: Record<string, () => Promise<Document[]>> = {
  msra: async () => datasetOf(marking(await sources.corpus('msra'))).train,
  'msra-dev': async () => datasetOf(marking(await sources.corpus('msra'))).dev,
  uner: () => sources.corpus('uner-gsdsimp'),
  'uner-dev': () => sources.corpus('uner-gsdsimp', 'dev'),
  biographies: () => sources.corpus('resume'),
  'biographies-dev': () => sources.corpus('resume', 'dev'),
  everyday: async () =>
    withCopies(readWritten(...EVERYDAY).train, 6, (await kindsOf(sources, random)).general, random),
  'everyday-dev': async () =>
    labelled(readWritten(...EVERYDAY).dev, (await kindsOf(sources, random)).general),
  applicants: () => applicants(5),
  'applicants-more': () => applicants(12),
  'applicants-dev': async () =>
    labelled(readWritten('applicants').dev, (await kindsOf(sources, random)).resume),

  'everyday-test': () => Promise.resolve(readMarked('everyday-test')),
  'applicants-test': () => Promise.resolve(readMarked('applicants-test')),

  /** MSRA's few lists of people, again with invented names: in a list, a name's shape is the only clue. */
  async rosters() {
    const { draws } = (await kindsOf(sources, random)).general.person;
    const draw = (mention: string, label: string): string =>
      label === 'PER' && /^\p{Script=Han}{2,3}$/u.test(mention) ? random.pick(draws)() : mention;
    return (await sources.made('msra')).flatMap((sentence) => {
      const people = sentence.entities.filter(({ label }) => label === 'PER').length;
      return Array.from({ length: Math.min(Math.floor(people / 6), 6) }, () => swapMentions(sentence, draw));
    });
  },

  cluener: () => sources.corpus('cluener'),
  async 'cluener-general'() {
    const tagged = await readTagged(sources.pathOf('cluener-tagged'));
    return (await sources.corpus('cluener')).flatMap((gold, i) => reconcileCluener(gold, tagged[i]) ?? []);
  },

  /** News that the compact backbone has not seen. It knows its own data too well for a head to learn from its errors. */
  daily: async () => (await sources.corpus('pku-199801', 'all')).filter(({ entities }) => entities.length),
  async 'daily-general'() {
    const tagged = await readTagged(sources.pathOf('daily-tagged'));
    return (await sources.made('daily')).flatMap((gold, i) => reconcileDaily(gold, tagged[i]) ?? []);
  },

  async unlabelled() {
    const chosen: Document[] = [];
    for (const [source, characters] of Object.entries(UNLABELLED)) {
      let left = characters;
      for (const { text } of random.shuffled([...sentencesOf(await sources.unlabelled(source))])) {
        if (left <= 0) break;
        if (text.length < 8 || text.length > 100 || /formula_|[[\]{}<>=|]/.test(text)) continue;
        chosen.push({ text: simplify(text), entities: [] });
        left -= text.length;
      }
    }
    return chosen;
  },

  async untagged() {
    const texts = await Promise.all(
      [...Object.keys(UNLABELLED), 'government-reports'].map((source) => sources.unlabelled(source)),
    );
    return texts.flatMap((text) => text.split('\n')).map((line) => ({ text: simplify(line), entities: [] }));
  },

  pseudo: async () =>
    (await readTagged(sources.pathOf('unlabelled-tagged'))).filter(({ doubtful }) => !doubtful.length),

  /** Biographies with their mentions swapped: new borders between an employer and a title, to be labelled. */
  async recombined() {
    const biographies = await sources.corpus('resume');
    const mentions = new Map(
      ['ORG', 'TITLE', 'PRO', 'EDU'].map((label) => [label, mentionsOf(biographies, label)]),
    );
    const draw = (mention: string, label: string): string =>
      random.chance(0.75) ? random.pick(mentions.get(label) ?? [mention]) : mention;
    const posts = biographies.filter(({ entities }) => entities.some(({ label }) => label === 'ORG'));
    return [...posts, ...posts].map((biography) => swapMentions(biography, draw));
  },

  /** Half of MSRA's sentences have no entity, and teach little for what they cost. */
  'msra-thinned': async () =>
    (await sources.made('msra')).filter(({ entities }) => entities.length || random.chance(0.25)),
};

for (const document of await SETS[name]()) console.log(recordOf(document));
