import { type Command, Option } from 'commander';
import { Config } from '../../config.ts';
import { onStopSignal } from '../../signals.ts';
import type { Home } from '../../store/location.ts';
import { dataDirOption, jsonOption, parser, path } from '../options.ts';
import { EXIT_FAILED, printFailure, printResult, UsageError } from '../output.ts';

interface Flags extends Home {
  restore?: boolean;
  json?: boolean;
}

function readHome({ dataDir, databaseUrl }: Flags): Home {
  // A variable that was left blank counts as unset, as it does for `serve`.
  const given = { dataDir, databaseUrl: databaseUrl || undefined };
  const { data, error } = Config.pick({ dataDir: true, databaseUrl: true }).safeParse(given);
  if (error) throw new UsageError(`The database's URL is invalid. ${error.issues[0].message}`);
  return data;
}

async function run(file: string, flags: Flags): Promise<void> {
  const home = readHome(flags);
  const { backUp, restore } = await import('../../store/backup.ts');
  // A signal's default would end the process without removing its working copy, which is as large as the database.
  const quit = (): never => process.exit(EXIT_FAILED);
  onStopSignal(quit, quit);
  const contents = await (flags.restore ? restore(file, home) : backUp(home, file)).catch(printFailure(flags));
  const { races, replays, bests, bans, tracks } = contents;
  const counts = `races ${races}, replays ${replays}, best laps ${bests}, bans ${bans}, tracks ${tracks}`;
  printResult(flags, { ok: true, file, ...contents }, `${flags.restore ? 'Restored' : 'Wrote'} ${file}: ${counts}.`);
}

export default function register(program: Command): void {
  program
    .command('backup')
    .description('copy all records, replays, bans and tracks into one file; safe while the server runs')
    .argument('<file>', 'the backup to write, or with --restore to read', parser(path))
    .option('--restore', 'fill an empty data folder or database from the file')
    .addOption(dataDirOption())
    .addOption(new Option('--database-url <url>', "the server's PostgreSQL, if it has one").env('DATABASE_URL'))
    .addOption(jsonOption())
    .action(run);
}
