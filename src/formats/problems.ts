import type { Problem, Report } from './types.ts';

/** A fault that no rule can settle, and where in the file it is. */
export class Refusal extends Error {
  constructor(
    readonly place: string,
    fault: string,
    options?: ErrorOptions,
  ) {
    super(fault, options);
  }
}

/** Gives `place` to all that `read` reports or throws. */
export function at<Result>(place: string, report: Report, read: (report: Report) => Result): Result {
  try {
    return read((problem) => report({ place, ...problem }));
  } catch (cause) {
    throw new Refusal(place, (cause as Error).message, { cause });
  }
}

export function describeProblem(file: string, { place, fault, outcome }: Problem): string {
  return `${file}${place ? `, ${place}` : ''}: ${fault}. ${outcome}.`;
}

export function failureIn(file: string, cause: unknown): Error {
  const reason = (cause as Error).message.replace(/\.$/, '');
  const where = cause instanceof Refusal ? `${file}, ${cause.place}` : `Could not read ${file}`;
  return new Error(`${where}: ${reason}.`, { cause });
}
