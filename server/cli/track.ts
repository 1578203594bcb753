import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { checkTrack, type Report } from '#shared/check/check-track.ts';
import { trackPicture } from '#shared/check/picture.ts';
import { problemText } from '#shared/check/problem.ts';
import { ChoiceNeeded, type ImportOptions, importTrack } from '#shared/import/import-track.ts';
import { LengthNeeded } from '#shared/import/road.ts';
import { trackText } from '#shared/import/track-text.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { writeWhole } from '../files.ts';
import { readBytes } from '../tracks/files.ts';
import { TrackLibrary } from '../tracks/library.ts';
import { findTrack } from './find-track.ts';
import { DEFAULT_DATA_DIR } from './options.ts';
import { EXIT_FAILED, printable, printFailure, printProgress, printResult, UsageError } from './output.ts';

// What `hairpin track` does.

interface CheckFlags {
  svg?: string;
  json?: boolean;
}

interface ImportFlags extends CheckFlags, Pick<ImportOptions, 'reverse' | 'circuit' | 'name' | 'theme'> {
  out: string;
  length?: number;
  width?: number;
  keepProblems?: boolean;
}

function refuse(error: Error, flags: CheckFlags): never {
  const circuits = error instanceof ChoiceNeeded ? error.choices : undefined;
  if (circuits) error.message += ' Pick one with --circuit.';
  if (error instanceof LengthNeeded) error.message += ' Give it in metres with --length.';
  const problems = [{ kind: 'invalid', message: error.message }];
  return printFailure(flags, () => ({ lengthM: null, problems, circuits }))(error);
}

async function report(file: TrackFile, checked: Report, flags: CheckFlags, last?: { out?: string }): Promise<void> {
  const { track, ...findings } = checked;
  const { ok, lengthM, seats, problems, laps } = findings;
  if (flags.svg) await writeWhole(flags.svg, trackPicture(file, checked));
  const times = laps.map(({ vehicle, lapMs }) => `${vehicle} ${(lapMs / 1000).toFixed(1)} s`);
  const lines = [
    `${file.name}: ${lengthM} m, room for ${seats} starters`,
    ...problems.map((problem, index) => `${index + 1}. ${problemText(problem)}`),
    ...(ok ? [`No problems. Bots' laps: ${times.join(', ')}.`] : []),
    ...(last
      ? [last.out ? `Wrote ${last.out}` : 'Wrote no track. --keep-problems writes it, to be mended in the editor.']
      : []),
  ];
  const document = { ...findings, name: file.name, hash: track?.hash, crossings: track?.crossings.length, ...last };
  printResult(flags, document, lines.map(printable).join('\n'));
  if (!ok) process.exitCode = EXIT_FAILED;
}

function refuseOverwriting(...paths: (string | undefined)[]): void {
  const given = paths.filter((path) => path !== undefined).map((path) => resolve(path));
  if (new Set(given).size < given.length)
    throw new UsageError('The file to read, --out and --svg must be different files.');
}

export async function importFile(path: string, flags: ImportFlags): Promise<void> {
  refuseOverwriting(path, flags.out, flags.svg);
  try {
    const options = { ...flags, lengthM: flags.length, widthM: flags.width, fallbackName: parse(path).name };
    const file = importTrack(await readBytes(path), options);
    const checked = checkTrack(file);
    const out = checked.ok || flags.keepProblems ? flags.out : undefined;
    if (out) await writeWhole(out, trackText(file));
    await report(file, checked, flags, { out });
  } catch (error) {
    refuse(error as Error, flags);
  }
}

export async function checkFile(idOrPath: string, flags: CheckFlags & { dataDir: string }): Promise<void> {
  refuseOverwriting(idOrPath, flags.svg);
  try {
    const { file, hostPath } = await findTrack(idOrPath, flags.dataDir);
    refuseOverwriting(hostPath, flags.svg);
    await report(file, checkTrack(file), flags);
  } catch (error) {
    refuse(error as Error, flags);
  }
}

export async function listTracks(flags: { dataDir: string; json?: boolean }): Promise<void> {
  if (flags.dataDir !== DEFAULT_DATA_DIR && !existsSync(flags.dataDir))
    throw new Error(`There is no folder ${flags.dataDir}.`);
  const library = await TrackLibrary.read(flags.dataDir);
  for (const { file, reason } of library.refused()) printProgress(printable(`Left out ${file}: ${reason}`));
  const tracks = library.list().map(({ outline: _, ...track }) => track);
  const idWidth = Math.max(...tracks.map(({ id }) => id.length));
  const lines = tracks.map(({ id, name, lengthM, seats }) =>
    printable(`${id.padEnd(idWidth)}  ${String(lengthM).padStart(6)} m  ${String(seats).padStart(3)} seats  ${name}`),
  );
  printResult(flags, tracks, lines.join('\n'));
}
