import { type Command, Option } from 'commander';
import { Config, settings } from '../../config.ts';
import { jsonOption } from '../options.ts';
import { printFailure, printResult, UsageError } from '../output.ts';

const options = Object.entries(Config.shape).map(([key, schema]) => {
  const { value, help, env } = settings.get(schema) ?? {};
  const flag = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const fallback = schema.parse(undefined);
  return new Option(`--${flag} <${value}>`, help)
    .env(env ?? `HAIRPIN_${flag.replaceAll('-', '_').toUpperCase()}`)
    .default(fallback)
    .helpGroup(key.startsWith('max') ? 'Limits:' : 'Options:');
});

function readConfig(command: Command): Config {
  const isFromEnv = (key: string): boolean => command.getOptionValueSource(key) === 'env';
  // Compose and systemd pass a variable that was left blank as an empty one.
  const given = Object.entries(command.opts()).filter(([key, value]) => value !== '' || !isFromEnv(key));
  const parsed = Config.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const key = String(path[0]);
  const option = options.find((each) => each.attributeName() === key);
  // The value is not repeated, since it may hold a password.
  throw new UsageError(`${isFromEnv(key) ? option?.envVar : option?.long} is invalid. ${message}`);
}

async function serve(flags: { json?: boolean }, command: Command): Promise<void> {
  const config = readConfig(command);
  const { startServer } = await import('../../server.ts');
  const { superviseProcess } = await import('../../process.ts');
  const server = await startServer(config).catch(printFailure(flags));
  superviseProcess(server);
  const { local, lan } = server.urls;
  const lines = [
    'Hairpin is ready.',
    `  Local:    ${local}`,
    ...lan.map((url) => `  Network:  ${url}`),
    `  Admin:    ${local}admin${server.tokenFile ? `  (its token is in ${server.tokenFile})` : ''}`,
  ];
  printResult(flags, { url: local, lan, tokenFile: server.tokenFile }, lines.join('\n'));
}

export default function register(program: Command): void {
  const command = program.command('serve').description('host races, and serve the game to browsers').action(serve);
  for (const option of [...options, jsonOption()]) command.addOption(option);
}
