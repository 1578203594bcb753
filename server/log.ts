import { type Logger, pino, stdSerializers } from 'pino';
import pretty from 'pino-pretty';
import type { Config } from './config.ts';

/** Libraries hang what they were given on their errors, passwords and tokens included, so only the text is logged. */
function describe(error: Error): object {
  const { name: type, message, stack, code } = stdSerializers.err(error) ?? {};
  return error instanceof Error ? { type, message, stack, code } : { message: String(error) };
}

/** Logs go to stderr, which leaves stdout to the addresses that `serve` prints. */
export function createLog({ logLevel, logFormat }: Config): Logger {
  const isPretty = logFormat ? logFormat === 'pretty' : process.stderr.isTTY;
  const stream = isPretty ? pretty({ destination: 2, sync: true, ignore: 'pid,hostname' }) : process.stderr;
  return pino({ level: logLevel, serializers: { err: describe } }, stream);
}
