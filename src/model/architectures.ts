// The networks that a head may be: each paper's, and the variants in its tables.
import type { BlstmAmOptions } from './networks/blstm-am.ts';
import type { DfmOptions } from './networks/dfm.ts';

/** With `embeds`, a head has its own vocabulary and embedding in place of a backbone. */
type Design = { embeds?: true } & (
  ({ network: 'dfm' } & DfmOptions) | ({ network: 'blstm-am' } & BlstmAmOptions)
);

const DESIGNS = {
  dfm: { network: 'dfm' },
  'dfm-no-lstm': { network: 'dfm', without: 'lstm' },
  'dfm-no-attention': { network: 'dfm', without: 'attention' },
  'dfm-no-dcnn': { network: 'dfm', without: 'convolutions' },
  'dfm-no-bert': { network: 'dfm', embeds: true },
  'dfm-no-bert-no-attention': { network: 'dfm', embeds: true, without: 'attention' },
  'blstm-am': { network: 'blstm-am', embeds: true, directions: 2, attention: true },
  blstm: { network: 'blstm-am', embeds: true, directions: 2, attention: false },
  'lstm-am': { network: 'blstm-am', embeds: true, directions: 1, attention: true },
  lstm: { network: 'blstm-am', embeds: true, directions: 1, attention: false },
} satisfies Record<string, Design>;

export type Architecture = keyof typeof DESIGNS;

export const ARCHITECTURES = Object.keys(DESIGNS) as Architecture[];

export function designOf(architecture: Architecture): Design {
  return DESIGNS[architecture];
}

export function needsBackbone(architecture: Architecture): boolean {
  return !designOf(architecture).embeds;
}
