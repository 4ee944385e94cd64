// How far WebGPU and WebAssembly agree on a corpus's entities. It runs the built library, on Dawn for Node.
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import type * as Library from '../src/node/index.ts';
import { packageFile } from '../src/node/package-files.ts';
import { Scoreboard } from '../src/train/score.ts';
import { readSentences } from './corpus.ts';

async function tagOn(engine: 'webgpu' | 'wasm', model: string, sentences: string[]) {
  const { createTagger } = (await import(
    pathToFileURL(packageFile('dist/node/index.js')).href
  )) as typeof Library;
  const tagger = await createTagger({ engine, model });
  try {
    const documents = await tagger.tagAll(sentences);
    // WebAssembly would otherwise be compared with itself.
    if (tagger.engine.name !== engine)
      throw new Error(`${engine} failed, and ${tagger.engine.name} took over.`);
    return { documents, adapter: tagger.engine.adapter };
  } finally {
    tagger.dispose();
  }
}

async function compare(corpus: string, { model }: { model: string }): Promise<void> {
  const sentences = await readSentences(corpus);
  const webgpu = await tagOn('webgpu', model, sentences);
  const wasm = await tagOn('wasm', model, sentences);

  const scoreboard = new Scoreboard();
  wasm.documents.forEach(({ entities }, i) => scoreboard.add(entities, webgpu.documents[i].entities));
  const { gold: byWasm, predicted: byWebGpu, correct: byBoth } = scoreboard.report().overall;
  const byEither = byWasm + byWebGpu - byBoth;
  if (!byEither) throw new Error(`Neither engine found an entity in ${corpus}. Give a corpus that has some.`);

  console.log(`${sentences.length} distinct sentences; WebGPU on ${webgpu.adapter}`);
  console.log(`Entities: ${byWebGpu} by WebGPU, ${byWasm} by WebAssembly, ${byBoth} by both`);
  console.log(`Agreement: ${((100 * byBoth) / byEither).toFixed(2)}% of the ${byEither} that either found`);
}

await new Command('npx tsx bench/agreement.ts')
  .description(
    'Tags a corpus on WebGPU and on WebAssembly, and prints the share of entities on which they agree.',
  )
  .argument('<corpus>', 'JSONL or JSONL.gz, with a "text" on each line')
  .option('--model <model>', "a built-in model's name, or a head's path", 'general')
  .action(compare)
  .parseAsync()
  .catch((error: unknown) => {
    console.error((error as Error).message);
    process.exitCode = 1;
  });
