// Moves a head back towards the one that it was trained from. Usage: blend.ts START TRAINED TRAINED_SHARE OUT
import { readFileSync } from 'node:fs';
import { readHead, writeHead } from '../src/model/head.ts';
import { flattenTree, mapTree } from '../src/model/weights/tree.ts';
import { writeWhole } from '../src/node/files.ts';

const [startPath, trainedPath, share, out] = process.argv.slice(2);
const [start, trained] = [startPath, trainedPath].map((path) => readHead(readFileSync(path), path));

const before = [...flattenTree(start.weights).values()];
let next = 0;
const weights = mapTree(trained.weights, ({ shape, values }) => {
  const old = before[next++].values;
  return { shape, values: values.map((value, i) => old[i] + Number(share) * (value - old[i])) };
});
await writeWhole(out, writeHead({ ...trained, weights }));
