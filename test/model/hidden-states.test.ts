import { afterAll, describe, expect, test } from 'vitest';
import { createWasmEngine } from '../../src/model/engines/wasm/engine.ts';
import { packBatch } from '../../src/model/ops.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';
import { Runner } from '../../src/tagger/runner.ts';
import { Tokenizer } from '../../src/text/tokenizer.ts';
import fixture from '../fixtures/hidden-states.json';
import { base } from '../support/base.ts';

// The fixture is from Hugging Face transformers in f32. What differs here is the rounding of weights to int8,
// and with relaxed SIMD that of activations too.
describe.each([
  { plain: true, allowed: 0.08 },
  { plain: false, allowed: 0.1 },
])('plain SIMD: $plain', async ({ plain, allowed }) => {
  const runner = new Runner(await createWasmEngine({ ...nodeWasmHost, plain }), base);
  afterAll(() => runner.dispose());

  test.each(fixture.sentences)(
    'hidden states agree with an independent BERT on $text',
    async ({ text, ids, states }) => {
      const tokenizer = new Tokenizer(base.vocabulary);
      expect(tokenizer.frame(tokenizer.tokenize(text))).toEqual(ids);

      const readers = Object.keys(states).map((layer) => ({ layers: [Number(layer)] }));
      const outputs = await runner.run(readers, packBatch([ids]));
      Object.values(states).forEach((rows, i) => {
        const expected = rows.flat();
        const errors = expected.map((value, at) => outputs[i][at * fixture.columnStep] - value);
        expect(Math.hypot(...errors) / Math.hypot(...expected), `layer ${readers[i].layers[0]}`).toBeLessThan(
          allowed,
        );
      });
    },
  );
});
