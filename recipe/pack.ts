// Makes the compact backbone's file from the distilled layers. Usage: pack.ts CHECKPOINT SHARDS OUT
import { readdirSync, readFileSync } from 'node:fs';
import { constants, deflateSync } from 'node:zlib';
import { readBackbone, writeBackbone } from '../src/model/backbone.ts';
import { convertCheckpoint, WORD_EMBEDDINGS } from '../src/model/checkpoint.ts';
import { dequantize, quantize } from '../src/model/weights/quantize.ts';
import { readSafetensors } from '../src/model/weights/safetensors.ts';
import { sha256 } from '../src/model/weights/sha256.ts';
import type { FloatTensor } from '../src/model/weights/tensor.ts';
import { ensureBase } from '../src/node/base-weights.ts';
import { writeWhole } from '../src/node/files.ts';
import { simplifiedForms } from './variants.ts';
import { trimVocabulary } from './vocabulary.ts';

/** Steps this coarse leave a weight about 5.4 bits of entropy, which is what it takes once deflated. */
const STEPS_A_DEVIATION = 10;

const [checkpointPath, folder, out] = process.argv.slice(2);
const base = readBackbone(readFileSync(await ensureBase()), 'The base backbone');
const checkpoint = readSafetensors(readFileSync(checkpointPath));
const shardFiles = readdirSync(folder)
  .filter((name) => /^layer-\d+\.safetensors$/.test(name))
  .map((_, layer) => readFileSync(`${folder}/layer-${layer}.safetensors`));
const shards = shardFiles.map(readSafetensors);
const { vocabulary, variants } = trimVocabulary(base.vocabulary, simplifiedForms());

function read(name: string): FloatTensor {
  const layer = /\.layer\.(\d+)\./.exec(name);
  const tensor = dequantize((layer ? shards[Number(layer[1])] : checkpoint).tensor(name));
  if (name !== WORD_EMBEDDINGS) return tensor;
  const { width } = base.sizes;
  const values = new Float32Array(vocabulary.length * width);
  vocabulary.forEach((piece, row) => {
    const id = base.vocabulary.indexOf(piece);
    values.set(tensor.values.subarray(id * width, (id + 1) * width), row * width);
  });
  return { shape: [vocabulary.length, width], values };
}

const coarseStep = (row: Float32Array): number =>
  Math.hypot(...row) / Math.sqrt(row.length) / STEPS_A_DEVIATION;
const weights = convertCheckpoint(read, shards.length, (matrix) => quantize(matrix, coarseStep));
const sizes = {
  ...base.sizes,
  vocabulary: vocabulary.length,
  feedForward: weights.layers[0].expand.weight.shape[0],
  layers: shards.length,
};
// Heads name the id, so it changes with the training and the tokens, and not with the rounding.
const digest = await sha256(
  Buffer.concat([...shardFiles, Buffer.from(JSON.stringify([vocabulary, variants]))]),
);
const id = `compact-${digest.slice(0, 8)}`;
const file = writeBackbone({ id, sizes, vocabulary, variants, featureLayers: [shards.length], weights });
// Weights have no repeats to find, and looking for them makes the file larger.
await writeWhole(out, deflateSync(file, { strategy: constants.Z_HUFFMAN_ONLY }));
