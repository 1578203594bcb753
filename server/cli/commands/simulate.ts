import type { Command } from 'commander';
import { BOT_SKILLS } from '#shared/bots/skills.ts';
import { CLASS_CHOICES, MAX_LAPS } from '#shared/protocol/settings.ts';
import { MAX_SEATS, MODES } from '#shared/sim/world.ts';
import { DEFAULT_TRACK_ID } from '#shared/track/builtin.ts';
import { dataDirOption, integer, jsonOption, oneOf, option, path } from '../options.ts';
import { printFailure, printResult } from '../output.ts';
import type { SimulateOptions } from '../simulate.ts';

async function run(options: SimulateOptions & { json?: boolean }): Promise<void> {
  const { describeSimulation, simulate } = await import('../simulate.ts');
  const simulation = await simulate(options).catch(printFailure(options));
  printResult(options, simulation, describeSimulation(simulation));
}

export default function register(program: Command): void {
  program
    .command('simulate')
    .description('race bots, with no server and as fast as the machine goes; the same flags give the same race')
    .addOption(
      option(
        '--track <name-or-file>',
        'an id that "track list" shows, or a track file',
        path.default(DEFAULT_TRACK_ID),
      ),
    )
    .addOption(dataDirOption())
    .addOption(option('--bots <n>', 'how many race', integer(1, MAX_SEATS).default(8)))
    .addOption(option('--vehicle <class>', CLASS_CHOICES.join(', '), oneOf(CLASS_CHOICES).default('mixed')))
    .addOption(option('--laps <n>', 'laps to race', integer(1, MAX_LAPS).default(3)))
    .addOption(option('--seed <n>', "sets the grid's order and the bots' whims", integer(0, 2 ** 32 - 1).default(1)))
    .addOption(option('--skill <level>', BOT_SKILLS.join(', '), oneOf(BOT_SKILLS).default('hard')))
    .addOption(option('--mode <mode>', MODES.join(', '), oneOf(MODES).default('race')))
    .option('--no-weapons', 'race without shells')
    .option('--no-contact', 'let vehicles pass through each other')
    .addOption(option('--replay <out>', 'also write the race as a replay file', path.optional()))
    .addOption(jsonOption())
    .action(run);
}
