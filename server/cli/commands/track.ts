import type { Command } from 'commander';
import { z } from 'zod';
import { TRACK_LIMITS as LIMITS, THEMES } from '#shared/track/kinds.ts';
import { dataDirOption, decimal, jsonOption, oneOf, option, path } from '../options.ts';
import { printFailure } from '../output.ts';

const actions = (): Promise<typeof import('../track.ts')> => import('../track.ts');
const name = z
  .string()
  .trim()
  .regex(/^.{1,60}$/, 'Expected 1 to 60 characters.');

export default function addTrackCommands(program: Command): void {
  const track = program.command('track').description('list, import and check tracks');
  const picture = '--svg <file>';

  track
    .command('list')
    .description("list the built-in tracks and the host's own")
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .action(async (options) => (await actions()).listTracks(options).catch(printFailure(options)));

  track
    .command('import')
    .description('make a track of a CSV, GeoJSON, GPX, TCX, KML, KMZ or SVG file, and check it')
    .argument('<file>', 'the file to read')
    .addOption(option('-o, --out <file>', 'the track file to write', path).makeOptionMandatory())
    .addOption(
      option(
        '--length <m>',
        'scale the lap to this length; a drawing needs it',
        decimal(LIMITS.minLengthM, LIMITS.maxLengthM),
      ),
    )
    .addOption(
      option(
        '--width <m>',
        "the road's width (default: the file's, or 14)",
        decimal(LIMITS.minWidthM, LIMITS.maxWidthM),
      ),
    )
    .option('--reverse', 'race it the other way round')
    .option('--circuit <number-or-name>', 'which circuit to take, where the file holds several')
    .addOption(option('--name <name>', "the track's name (default: the file's)", name))
    .addOption(option('--theme <theme>', `its look: ${THEMES.join(', ')}`, oneOf(THEMES)))
    .addOption(option(picture, 'also write a picture of the track, with any problems marked', path))
    .option('--keep-problems', 'write the track even if it fails its check, to mend it in the editor')
    .addOption(jsonOption())
    .action(async (file, options) => (await actions()).importFile(file, options));

  track
    .command('check')
    .description('find what would spoil a race on a track, then have bots of each class drive a lap')
    .argument('<file>', 'a track file, or an id that "track list" shows')
    .addOption(dataDirOption())
    .addOption(option(picture, 'write a picture of the track, with any problems marked', path))
    .addOption(jsonOption())
    .action(async (file, options) => (await actions()).checkFile(file, options));
}
