import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';

const PLAINER: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EEXIST: 'a file stands where a folder is needed',
  ENOTDIR: 'a file stands where a folder is needed',
};

/** Why the system refused, without the call and the paths that Node's own message names. */
export function reasonOf(error: unknown): string {
  const { code, errno, message } = Object(error);
  return PLAINER[code] ?? getSystemErrorMap().get(errno)?.[1] ?? (message || code);
}

/** A rejection handler that says what could not be done, and why. */
export const cannot =
  (what: string) =>
  (error: unknown): never => {
    throw new Error(`Cannot ${what}: ${reasonOf(error)}.`);
  };

async function replace(path: string, content: string | Uint8Array): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Writes all or nothing, since a server may be scanning the folder. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const isDevice = (await stat(path).catch(() => undefined))?.isFile() === false;
  await (isDevice ? writeFile : replace)(path, content).catch(cannot(`write ${path}`));
}
