// The words of the review, training and library views.
import { formatCount, formatCounted as counted } from '../format.ts';

export const learning = {
  review: {
    label: 'Label',
    selectSomething: 'Select some text, or an entity',
    oneSentence: 'Select within one sentence',
    newLabel: 'New label',
    remove: 'Remove',
    undo: 'Undo',
    redo: 'Redo',
    labelOthers: (count: number): string => `Label ${counted(count, 'other mention')}`,
    keys: { select: 'Select', entities: 'Previous, next entity', start: 'Move start', end: 'Move end' },
    sentence: 'Sentence',
    checkHint: 'All right, and none missing?',
    notTagged: 'The model has not read it yet',
    isChecked: 'Checked',
    check: 'Check and go on',
    uncheck: 'Uncheck',
    skip: 'Skip',
    queue: 'Least certain first',
    progress: (checked: number, left: number): string =>
      `${formatCount(checked)} checked, ${formatCount(left)} left`,
    whyCheck: 'Only checked sentences are trained on.',
    toTraining: 'Train on the checked sentences',
  },

  train: {
    introTitle: 'Teach it your own text and types',
    intro: [
      'Correct and check sentences in Review, or add a labelled JSONL file. Twenty are enough to start.',
      'Train a head: the small part of the model that holds the labels. It happens on this device.',
      'Compare it with the old one on sentences that it has not seen, then keep it or roll back.',
    ],
    demoTitle: 'Demo: teach it dishes',
    demoText: (count: number): string =>
      `Adds the type DISH to the general model, from ${count} model-written and model-labelled sentences. It is scored on dishes that it has not seen.`,
    demo: 'Run the demo',
    demoName: 'Dishes',

    data: 'Checked sentences',
    noData: 'None yet. Check some in Review, or add a labelled file.',
    checked: (count: number): string => counted(count, 'sentence'),
    unchecked: (count: number): string => `${counted(count, 'correction')} still to check`,
    useOf: (title: string): string => `Use of ${title}`,
    roles: { train: 'Train on', dev: 'Score on', unused: 'Leave out' },
    complete: 'Labels marked completely',
    completeHint:
      'For any other, the new head keeps to what the old one finds. If the old one lacks it, it is not learnt.',
    from: 'Start from',
    builtIn: (name: string): string => `${name} (built in)`,
    scratch: 'Scratch',
    name: 'Name',
    headName: (number: number): string => `My head ${number}`,
    advanced: 'Advanced',
    settings: {
      epochs: 'Epochs',
      batchSize: 'Batch size',
      learningRate: 'Learning rate',
      dropout: 'Dropout',
      weightDecay: 'Weight decay',
      augment: 'Altered copies',
      seed: 'Seed',
    },
    automatic: 'Automatic',
    paper: 'The paper’s settings',
    start: 'Train',

    stages: { starting: 'Starting', features: 'Reading the sentences', steps: 'Training' },
    timeLeft: (clock: string): string => `about ${clock} left`,
    stop: 'Stop',
    loss: 'Loss',
    devF1: 'F1 on held-out sentences',
    meanwhile: 'You can go on tagging meanwhile. Stopping keeps the best head so far.',
    done: (name: string, clock: string): string => `${name}: trained in ${clock}`,
    noComparison: 'There were too few sentences to hold any out, so there is no score. That takes twenty.',
    keep: 'Keep and use',
    rollBack: 'Roll back',
    failed: 'Training failed',
    bestKept: 'The best head so far is in the Library.',
    unfinished:
      'Its training did not finish here. This is the best head so far; you can also train on from it.',
    undecided: 'It is trained, and not yet kept.',
  },

  comparison: {
    scores: 'F1 by label',
    heldOut: (count: number): string => `On ${counted(count, 'sentence')} that it was not trained on`,
    label: 'Label',
    entities: 'Entities',
    before: 'Before',
    after: 'After',
    change: 'Change',
    all: 'All',
    gold: 'Checked',
    rough: 'With so few entities, one more or less moves these figures a lot.',
    kept: (labels: string, kept: number, all: number): string =>
      `Not marked in this data: ${labels}. Of the ${formatCount(all)} that the old head finds, the new one finds ${formatCount(kept)}.`,
    confusion: 'Confusion matrix',
    confusionHint: 'A span with a wrong edge counts as one missed and one invented',
    axes: 'Checked ↓ Found →',
    none: 'None',
    changed: 'Sentences that changed',
    changedCounts: (all: number, better: number, worse: number): string =>
      `${formatCount(all)} in all: ${formatCount(better)} better, ${formatCount(worse)} worse`,
    more: 'Show more',
  },

  library: {
    documents: 'Documents',
    noDocuments: 'What you type, paste or correct will be listed here.',
    addFiles: 'Add files',
    addedText: (name: string): string => `Added ${name}.`,
    addedLabelled: (name: string, sentences: number): string =>
      `Added ${name}, with ${counted(sentences, 'checked sentence')}.`,
    addedPredicted: (name: string): string =>
      `Added the text of ${name}. Its entities carry a model’s scores, so they are not taken as checked.`,
    describeDocument: (characters: number, marks: number, checked: number): string =>
      `${counted(characters, 'character')} · ${counted(marks, 'marked span')} · ${counted(checked, 'checked sentence')}`,
    nameOf: (name: string): string => `Name of ${name}`,
    open: 'Open',
    exportChecked: 'Export checked',
    delete: 'Delete',
    confirmDelete: (name: string): string => `Delete “${name}”? This cannot be undone.`,
    heads: 'Heads',
    noHeads: 'The heads that you train or import will be listed here.',
    importHead: 'Import a head',
    states: { unfinished: 'Unfinished', undecided: 'Not yet kept' },
    use: 'Use',
    export: 'Export',
    everything: 'Everything',
    where:
      'All of the above is in this browser’s storage, on this device only. A document that is not saved lasts until its tab is closed or reloaded. A backup holds those too.',
    backUp: 'Back up everything',
    restore: 'Restore a backup',
    restored: (documents: number, heads: number): string =>
      `Added ${counted(documents, 'document')} and ${counted(heads, 'head')}. What was here already is unchanged.`,
    deleteEverything: 'Delete everything',
    confirmDeleteEverything:
      'Delete all documents, corrections and heads from this browser? This cannot be undone.',
    notDeleted:
      'The browser’s storage could not be emptied. Clear this site’s data in the browser’s settings.',
    deleted: 'Everything has been deleted.',
    notSaved: 'Your work is not being saved.',
    faults: {
      full: 'The browser’s storage is full. Delete something in the Library, or back up before you close this tab.',
      refused: 'The browser refuses storage to this page. Back up before you close this tab.',
      newer: 'A newer version of this page has taken over the storage. Back up, then reload.',
    },
  },
};
