import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';
import type { Config } from './config.ts';

/** Logs go to stderr, which leaves stdout to the addresses that `serve` prints. */
export function createLog({ logLevel, logFormat }: Config): Logger {
  const isPretty = logFormat ? logFormat === 'pretty' : process.stderr.isTTY;
  const stream = isPretty ? pretty({ destination: 2, sync: true, ignore: 'pid,hostname' }) : process.stderr;
  // A Redis error carries the command that failed, which may be the one with the password.
  return pino({ level: logLevel, redact: ['err.command'] }, stream);
}
