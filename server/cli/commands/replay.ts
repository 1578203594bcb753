import type { Command } from 'commander';
import { jsonOption } from '../options.ts';
import { EXIT_FAILED, printFailure, printResult } from '../output.ts';

async function verify(source: string, options: { json?: boolean }): Promise<void> {
  const { describeVerdict, verifySource } = await import('../replay.ts');
  const verdict = await verifySource(source).catch(
    printFailure(options, ({ message }) => ({ problems: [message], results: [] })),
  );
  printResult(options, verdict, describeVerdict(verdict));
  if (!verdict.ok) process.exitCode = EXIT_FAILED;
}

export default function register(program: Command): void {
  program
    .command('replay')
    .description('work with replays')
    .command('verify')
    .description('run a race again from its keys, and check it against the replay bit for bit')
    .argument('<file-or-url>', 'a replay file, its download address, or the link to its page')
    .addOption(jsonOption())
    .action(verify);
}
