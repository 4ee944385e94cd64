import { readFileSync } from 'node:fs';

/** The first block in `language` under the heading that begins with `heading`. */
export function example(page: string, heading: string, language: string): string {
  const section = readFileSync(`docs/${page}.md`, 'utf8')
    .split(/^#+ /m)
    .find((text) => text.startsWith(heading));
  const block = section?.match(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'ms'));
  if (!block) throw new Error(`docs/${page}.md has no ${language} example under "${heading}".`);
  return block[1];
}
