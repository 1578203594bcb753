export interface Recipient {
  /** `bytes` is overwritten afterwards. */
  write(bytes: Buffer, start: number, end: number): void;
}

/** Larger than any one patch. */
const bytes = Buffer.alloc(1 << 20);
const recipients: Recipient[] = [];
/** Where each recipient's bytes end, and the next one's start. */
const ends: number[] = [];

function flush(): void {
  for (let index = 0, start = 0; index < recipients.length; start = ends[index++]) {
    recipients[index].write(bytes, start, ends[index]);
  }
  recipients.length = 0;
  ends.length = 0;
}

/**
 * Writes a copy of the bytes as soon as the running batch of ticks is done. A write between one room's tick and the
 * next would push the game out of the processor's caches, and that tick the kernel.
 */
export function post(recipient: Recipient, source: Buffer, start: number, end: number): void {
  if ((ends.at(-1) ?? 0) + end - start > bytes.length) flush();
  if (recipients.length === 0) queueMicrotask(flush);
  const at = ends.at(-1) ?? 0;
  recipients.push(recipient);
  ends.push(at + end - start);
  // For a few dozen bytes this is quicker than `copy`, which makes a view each time.
  for (let offset = 0; offset < end - start; offset++) bytes[at + offset] = source[start + offset];
}
