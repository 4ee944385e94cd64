import { expect, test } from 'vitest';
import { tablesOf } from '../../recipe/papers-results.ts';
import { ARCHITECTURES } from '../../src/model/architectures.ts';

test('the tables have a row for each architecture, with our mean and spread beside the published figure', () => {
  const tables = tablesOf((corpus, name) =>
    name !== 'blstm-am' ? [] : corpus === 'msra' ? [88] : [93, 94, 95],
  );
  expect(tables).toContain('| `blstm-am` | 88.27 | 88.00 | 95.24 | 94.00 ± 1.00 (3 seeds) |');
  expect(tables).toContain('| `blstm` | 86.84 | not measured | – | not measured |');
  expect(Array.from(tables.matchAll(/`(.+)`/g), ([, name]) => name)).toEqual(ARCHITECTURES);
});
