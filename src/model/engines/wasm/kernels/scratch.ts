// Each thread has its own instance, and so its own value of this global.
let base: usize = 0;

export function setScratch(address: usize): void {
  base = address;
}

/** One of this thread's four working areas, of 256 KiB each. */
export function scratch(slot: usize): usize {
  return base + (slot << 18);
}
