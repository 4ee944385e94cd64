const grouped = new Intl.NumberFormat('en');

export function formatCount(count: number): string {
  return grouped.format(count);
}

/** For English nouns with a regular plural. */
export function formatCounted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Rounds down, so that 100% is never claimed early. */
export function formatPercent(fraction: number): string {
  return `${Math.floor(fraction * 100)}%`;
}

export function formatMegabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

export function formatDuration(milliseconds: number): string {
  const whole = Math.ceil(milliseconds);
  return whole < 1000 ? `${whole}\u00a0ms` : `${(whole / 1000).toFixed(1)}\u00a0s`;
}

/** Minutes and seconds. */
export function formatClock(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function formatError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
