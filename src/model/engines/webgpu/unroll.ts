const MARKED_LOOP = /^( *)for \(var (\w+) = 0u; \2 < (\w+); \2\+\+\) \{ \/\/ unrolled\n([^]*?)\n\1\}/gm;

/**
 * Writes out each loop that is marked `// unrolled`, and counts up to a number or to one of `constants`. WGSL cannot
 * ask for this, and many drivers keep an array in registers only if all its indices are constant.
 */
export function unroll(code: string, constants: Record<string, unknown>): string {
  return code.replace(MARKED_LOOP, (_, _indent, index: string, count: string, body: string) => {
    const inner = unroll(body, constants);
    const length = Number(constants[count] ?? count);
    if (!Number.isInteger(length)) throw new Error(`A loop over ${count} cannot be unrolled.`);
    return Array.from({ length }, (_, i) => `{ const ${index} = ${i}u;\n${inner}\n}`).join('\n');
  });
}
