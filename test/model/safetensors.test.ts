import { Float16Array } from '@petamoriken/float16';
import { expect, test } from 'vitest';
import { readSafetensors, writeSafetensors } from '../../src/model/weights/safetensors.ts';

test('every half-precision value is read back as it was written', () => {
  const values = Float32Array.from(new Float16Array(new Uint16Array(1 << 16).map((_, bits) => bits).buffer));
  const file = writeSafetensors(new Map([['all', { shape: [values.length], values }]]), {}, 'F16');
  expect([...readSafetensors(file).tensor('all').values]).toEqual([...values]);
});
