import { expect, test } from 'vitest';
import {
  headSlots,
  readHead,
  requireFit,
  writeHead,
  type Head,
  type HeadDescription,
} from '../../src/model/head.ts';
import { dequantize, quantize } from '../../src/model/weights/quantize.ts';
import { flattenTree, mapTree } from '../../src/model/weights/tree.ts';
import { expectClose } from '../engines/expect-close.ts';
import { randomTensor, seeded } from '../support/random.ts';
import { TINY_BERT, TINY_DFM } from '../support/tiny-network.ts';

const random = seeded(2);
const backbone = { id: 'tiny-1', sizes: TINY_BERT };
const description: HeadDescription = {
  architecture: 'dfm',
  backbone: 'tiny-1',
  layers: [1, 2],
  labels: ['人名', 'ORG'],
  sizes: TINY_DFM,
};
const head: Head = {
  ...description,
  weights: mapTree(headSlots(description), ({ shape }) => randomTensor(random, shape)),
};
const bytes = writeHead(head);

const valuesOf = ({ weights }: Head) => Array.from(flattenTree(weights).values(), ({ values }) => values);
const edited = (from: string, to: string) =>
  Buffer.from(Buffer.from(bytes).toString('latin1').replace(from, to), 'latin1');

test('a head comes back with its labels, and its weights to half precision, from any alignment', () => {
  const read = readHead(Uint8Array.of(0, ...bytes).subarray(1), 'h');
  expect(read).toMatchObject(description);
  expectClose(valuesOf(read), valuesOf(head), 2 ** -11);
});

test.each([
  ['an empty file', new Uint8Array(), 'not a safetensors file'],
  [
    'a web page',
    new TextEncoder().encode('<!doctype html><title>Not found</title>'),
    'not a safetensors file',
  ],
  ['a file cut short', bytes.subarray(0, -1), 'cut short'],
  ['a newer format', edited('"version":"1"', '"version":"2"'), 'format version 2'],
  ['another kind of file', edited('zhuanming-head', 'something-else'), 'its format is something-else'],
  ['a missing tensor', edited('"transitions"', '"transitionz"'), 'no tensor "transitions"'],
  [
    'a head for another backbone',
    writeHead({ ...head, backbone: 'other-1' }),
    'trained on the backbone "other-1"',
  ],
  [
    'a layer that the backbone lacks',
    writeHead({ ...head, layers: [3] }),
    'features that its backbone does not have',
  ],
  [
    'no vocabulary in place of a backbone',
    writeHead({ ...head, architecture: 'blstm', backbone: '' }),
    'does not fit its architecture',
  ],
  ['labels that do not fit the weights', writeHead({ ...head, labels: ['PER'] }), 'is not 5×'],
  ['one changed bit', bytes.with(-100, bytes.at(-100) ^ 1), 'checksum does not match'],
  ['a changed label', edited('ORG', 'ORF'), 'checksum does not match'],
  ['damaged values', Uint8Array.of(...bytes.subarray(0, -2), 0xff, 0xff), 'NaN or infinity'],
])('%s is refused with the reason', (_, file, reason) => {
  const use = () => requireFit(readHead(file, 'my.head'), 'my.head', backbone);
  expect(use).toThrow(/^my\.head is not a usable Zhuanming head/);
  expect(use).toThrow(reason);
});

test('quantizing moves no value by more than half a step of its own row', () => {
  const matrix = randomTensor(random, [3, 50]);
  matrix.values.fill(0, 50, 100);
  matrix.values[100] = -1000;
  const { values } = dequantize(quantize(matrix));
  values.forEach((value, i) => {
    expect(Math.abs(value - matrix.values[i])).toBeLessThanOrEqual([1, 0, 1000][Math.floor(i / 50)] / 254);
  });
});
