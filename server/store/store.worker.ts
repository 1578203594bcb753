import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { openDatabase } from './database.ts';
import { OPERATIONS } from './operations.ts';
import type { Database } from './tables.ts';

// libsql blocks its thread, and packing a replay takes milliseconds, so all storage runs here and none in a tick.

const port = parentPort as MessagePort;
let opening: Promise<Database> | undefined;

/** A database that could not be opened is tried again by the next call. */
function database(): Promise<Database> {
  opening ??= openDatabase(workerData).catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

/** The drivers' own error classes lose their message on the way between threads. */
function rethrow(error: unknown): never {
  const { message, code } = Object(error);
  throw new Error(message || code, { cause: code });
}

const calls = Object.entries(OPERATIONS).map(([name, operation]) => {
  const run = operation as (db: Database, ...args: unknown[]) => unknown;
  return [
    name,
    (...args: unknown[]) =>
      database()
        .then((db) => run(db, ...args))
        .catch(rethrow),
  ];
});

createBirpc(
  { ...Object.fromEntries(calls), close: async () => (await opening)?.destroy() },
  { post: (message) => port.postMessage(message), on: (listener) => port.on('message', listener) },
);
