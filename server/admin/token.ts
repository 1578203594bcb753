import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';

export const tokenFile = (dataDir: string): string => resolve(dataDir, 'admin-token');

/** The token kept in the data directory, which the first start makes. */
export async function storedToken(dataDir: string): Promise<string> {
  const file = tokenFile(dataDir);
  await writeFile(file, `${randomBytes(24).toString('base64url')}\n`, { flag: 'wx', mode: 0o600 }).catch(
    async (error) => {
      if (error.code === 'EEXIST') return;
      // A full disk leaves an empty file, which would stop the next start too.
      if (error.syscall === 'write') await rm(file);
      throw error;
    },
  );
  const token = (await readFile(file, 'utf8')).trim();
  if (!token) throw new Error(`${file} is empty. Put a token in it, or delete it to get a new one.`);
  return token;
}

/** Compares in constant time. Hashing first hides the secret's length too. */
export function isSameSecret(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}
