// Lets `npm start` and `npm test` work on a fresh clone. It runs before anything is installed, so it is plain JavaScript.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

/** @type {(lockFile: string) => Record<string, { version: string, optional?: boolean }>} */
const packagesOf = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {});

const installed = packagesOf('node_modules/.package-lock.json');
const isStale = Object.entries(packagesOf('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);
// `npm ci` empties the folder first, and a linked one is shared with other checkouts.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (isStale && !isLinked) execSync('npm ci --ignore-scripts --include=dev --no-audit --no-fund', { stdio: 'inherit' });
