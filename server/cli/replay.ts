import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { receiveReplay } from '#shared/replay/container.ts';
import { ReplayError } from '#shared/replay/format.ts';
import type { NamedResult } from '#shared/replay/records.ts';
import { openReplay } from '#shared/replay/replay.ts';
import { type Verdict, verifyReplay } from '#shared/replay/verify.ts';
import { reasonOf } from '../files.ts';
import { printable } from './output.ts';

const DOWNLOAD_TIMEOUT_MS = 120_000;

async function download(link: string): Promise<ReadableStream<Uint8Array>> {
  const url = new URL(link);
  const [, id] = url.hash.match(/^#\/replay\/([\w-]+)/) ?? [];
  // A page's address works without its last slash, since the server redirects it.
  if (id) url.pathname = url.pathname.replace(/\/*(index\.html)?$/, '/');
  const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const response = await fetch(id ? new URL(`api/replays/${id}`, url) : url, { signal });
  if (response.status === 410) throw new Error('the server has removed it to make room for newer ones');
  if (response.status === 404) throw new Error('the server has no such replay');
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
  return response.body;
}

async function read(source: string): Promise<Uint8Array> {
  const isLink = /^https?:\/\//i.test(source);
  return receiveReplay(isLink ? await download(source) : (Readable.toWeb(createReadStream(source)) as ReadableStream));
}

/** Rejects if the file or link gives no replay that opens. */
export async function verifySource(source: string): Promise<Verdict> {
  try {
    return verifyReplay(await openReplay(await read(source)));
  } catch (error) {
    if (error instanceof ReplayError) throw error;
    // `fetch` keeps the reason in the cause.
    throw new Error(`Cannot read ${source}: ${reasonOf(Object(error).cause ?? error)}.`);
  }
}

const seconds = (ms: number): string => (ms > 0 ? `${(ms / 1000).toFixed(3)} s` : '-');

/** A table for the terminal. */
export function resultLines(results: readonly NamedResult[]): string[] {
  const row = (place: unknown, vehicle: string, time: string, bestLap: string, name: string): string =>
    printable(
      `${String(place).padStart(5)}  ${vehicle.padEnd(10)}${time.padStart(12)}${bestLap.padStart(12)}  ${name}`,
    );
  return [
    row('Place', 'Vehicle', 'Time', 'Best lap', 'Driver'),
    ...results.map(({ place, vehicle, finishMs, outcome, bestLapMs, name }) =>
      row(place, vehicle, finishMs > 0 ? seconds(finishMs) : outcome, seconds(bestLapMs), name),
    ),
  ];
}

export function describeVerdict({ ok, standardHandling, problems, track, ticks, results }: Verdict): string {
  const verified = `Verified: ${ticks} ticks on ${track} follow from their keys, bit for bit.`;
  const caveat = "Its handling numbers are not this version's, so its times do not compare with today's.";
  const lines = ok
    ? [verified, ...(standardHandling ? [] : [caveat]), '']
    : [`Not verified: ${track}.`, ...problems, '', 'The replay states:'];
  return [...lines.map(printable), ...resultLines(results)].join('\n');
}
