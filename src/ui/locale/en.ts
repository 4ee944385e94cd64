import { formatCounted as counted } from '../format.ts';
import { files } from './files.en.ts';
import { learning } from './learning.en.ts';
import { redact } from './redact.en.ts';
import { resumes } from './resumes.en.ts';

export const en = {
  languageTag: 'en',
  languageName: 'English',
  title: 'Zhuanming 专名: find the names in Chinese text',
  tagline: 'Find people, places and organisations in Chinese.',
  privacy: 'It runs in your browser: no text leaves this device.',
  views: {
    tag: 'Tag',
    resumes: 'Resumes',
    redact: 'Redact',
    review: 'Review',
    train: 'Train',
    library: 'Library',
  },
  viewFailed: 'This view could not be loaded. Reload the page.',

  text: 'Chinese text',
  placeholder: 'Type or paste Chinese text here',
  examples: 'Examples',
  exampleNames: { news: 'News', resume: 'Resume', travel: 'Travel', traditional: 'Traditional' },
  myDocuments: 'My documents',
  newDocument: 'New',
  saveHere: 'Save on this device',
  copy: { idle: 'Copy as JSON', copied: 'Copied', refused: 'Clipboard not allowed' },

  model: 'Model',
  models: {
    general: { name: 'General', hint: 'People, places and organisations in any text.' },
    resume: { name: 'Resume', hint: 'The eight kinds of fact in a resume.' },
    all: { name: 'All types', hint: 'Both models at once; the surer one wins.' },
    lite: { name: 'Lite', hint: 'A tenth of the download and far faster, but less accurate.' },
  },
  ownHead: 'A head of your own.',

  types: 'Types',
  typesHint: 'Select one to hide or show it',
  labels: new Map([
    ['PER', 'Person'],
    ['LOC', 'Place'],
    ['ORG', 'Organisation'],
    ['NAME', 'Name'],
    ['TITLE', 'Job title'],
    ['EDU', 'Education'],
    ['PRO', 'Field of study'],
    ['CONT', 'Nationality'],
    ['RACE', 'Ethnicity'],
  ]),
  nativePlace: 'Native place',
  /** Whether the names above fit over a highlight. If not, the label's code stands there. */
  labelsAreShort: false,

  entities: 'Entities',
  confidence: 'Confidence',
  entitiesHint: 'Select one to find it, and again for its next mention.',
  describeEntity: (text: string, type: string, count: number, confidence: string): string =>
    `${text}, ${type}, ${counted(count, 'mention')}, ${confidence} confidence`,
  describeMention: (position: number, count: number): string => `Mention ${position} of ${count}`,
  noEntities: {
    pending: 'The names found in the text will be listed here.',
    none: 'No names found in this text.',
    hidden: 'Every type found is hidden. Select one above to show it.',
  },

  loading: 'Loading the model',
  provisional: 'Provisional tags, until the full model is here',
  tagging: 'Tagging',
  stopped: 'Stopped',
  loadFailed: 'The model could not be loaded',
  tagFailed: 'The text could not be tagged',
  cancel: 'Cancel',
  continue: 'Continue',
  retry: 'Try again',
  threads: (count: number): string => counted(count, 'thread'),

  offline: {
    states: {
      preparing: '',
      ready: 'The page itself is stored too, and works with no network.',
      unavailable:
        'The page could not be stored for use with no network. That needs HTTPS and 30 MB of storage.',
    },
    updateReady: 'A new version of this page is ready.',
    update: 'Update',
    later: 'Later',
    base: 'Larger model',
    aboutBase: (megabytes: number): string =>
      `The base backbone is a little more accurate, and takes three times as long. It uses ${megabytes} MB of storage.`,
    hub: 'Hub or mirror',
    download: (megabytes: number): string => `Download ${megabytes} MB`,
    fromFile: 'Add from a file',
    sourcesHint:
      'This is the page’s only request to another site, and it carries none of your text. Where the hub is blocked, give a mirror’s address, or the file that “zhuanming weights base” writes.',
    useBase: 'Use it for the built-in models and for new heads',
    removeBase: 'Remove it',
  },

  ...learning,
  redact,
  resumes,
  ...files,
};

export type Messages = typeof en;
