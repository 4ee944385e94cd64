import { Command } from 'commander';
import { PLAIN_WORDS, type Resume, tableOfResumes } from '../extract/resume/sheet.ts';
import { TABLE_OUTPUTS, type TableOutput } from '../formats/catalogue.ts';
import { writeTable } from '../formats/write-table.ts';
import { NodeReader } from '../node/reader.ts';
import { readResumes, RESUME_MODELS } from '../worker/read-resumes.ts';
import { filesAt, noteFailure, requireFiles } from './documents.ts';
import { type BackboneFlags, backboneOption, engineOption, formatOption, openTagger } from './options.ts';
import { printPieces, requirePrintable } from './output.ts';
import { ProgressBar } from './progress.ts';

export const resumesCommand = new Command('resumes')
  .description(
    'print a row for each resume: name, phone, e-mail, degree, schools, majors, companies and titles',
  )
  .argument('<files...>', 'resumes, one to a file, or folders or zips of them')
  .addOption(formatOption().choices(TABLE_OUTPUTS).default('csv'))
  .addOption(backboneOption)
  .addOption(engineOption)
  .action(async (paths: string[], flags: BackboneFlags & { to: TableOutput }) => {
    requireFiles(paths);
    requirePrintable(flags.to);
    const resumes = await resumesAt(paths, flags);
    if (!resumes.length) throw new Error(`There are no files in ${paths.join(', ')}.`);
    for (const { failure } of resumes) if (failure) noteFailure(failure);
    await printPieces(writeTable(flags.to, tableOfResumes(resumes, PLAIN_WORDS)));
  });

async function resumesAt(paths: string[], flags: BackboneFlags): Promise<Resume[]> {
  const tagger = await openTagger({ ...flags, model: RESUME_MODELS });
  const bar = new ProgressBar('Reading resumes', '%');
  const all: Resume[] = [];
  try {
    for await (const { resumes, fraction } of readResumes(filesAt(paths), new NodeReader(), tagger)) {
      all.push(...resumes);
      if (fraction < 1) bar.update(Math.floor(100 * fraction), 100);
    }
    return all;
  } finally {
    bar.hide();
    tagger.dispose();
  }
}
