import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { EXIT_FAILED, EXIT_USAGE, printable, UsageError } from './output.ts';

const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'default' });

const program = new Command('hairpin')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) });
for (const register of Object.values(commands)) register(program);

// A reader that has seen enough, as `head` does, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : EXIT_FAILED));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_USAGE);
  const status = error instanceof UsageError ? EXIT_USAGE : EXIT_FAILED;
  const message = printable((error instanceof Error ? error.message : String(error)).replace(/\s*\n\s*/g, ' '));
  // Writes to a pipe may still be waiting, and exiting would cut them off.
  process.stdout.write('', () => process.stderr.write(`error: ${message}\n`, () => process.exit(status)));
}
