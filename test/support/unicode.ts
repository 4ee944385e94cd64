import fc from 'fast-check';

const AWKWARD = [
  ...'张三李四的在京。！？，、《》“”…—·',
  ...'aZq09ＱＸ９éßİﬁⅢ㈱㎞´',
  ...' \t\n\r\u3000\u00a0\u2028',
  ...'\u200b\u200c\u200d\ufeff\u0301\ufe0f\u0000',
  ...['𬬻', '🎉', '👍🏽', '\u{e0100}', '\ud800', '\udc00', '⾼', '한', 'ｶﾞ'],
];

/** Any string at all, rich in what shifts offsets. */
export const anyText = fc.string({
  unit: fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...AWKWARD) },
    fc.string({ unit: 'binary', maxLength: 1 }),
  ),
  maxLength: 300,
  size: 'max',
});

export const SEEDED = { seed: 20270102, numRuns: 300 };
