import { expect } from 'vitest';

/** Compares each output, with a tolerance relative to its largest expected value. NaN always fails. */
export function expectClose(actual: Float32Array[], expected: Float32Array[], tolerance: number): void {
  expect(actual.map(({ length }) => length)).toEqual(expected.map(({ length }) => length));
  expected.forEach((values, output) => {
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const error = values.reduce((most, value, i) => Math.max(most, Math.abs(actual[output][i] - value)), 0);
    expect(error / largest, `relative error of output ${output}`).toBeLessThanOrEqual(tolerance);
  });
}
