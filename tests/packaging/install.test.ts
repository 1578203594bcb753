import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join as joinPath } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.ts';
import { drive, join, room, startRace } from '../support/players.ts';
import { freePort, runProgram, startProgram, tempFolder, until } from '../support/process.ts';

const INSTALL_MS = 150_000;
const NPM_FLAGS = ['--no-audit', '--no-fund', '--prefer-offline'];
const work = tempFolder('packaging');
const clone = joinPath(work.path, 'clone');

async function run(cwd: string, command: string, ...args: string[]) {
  const { status, stdout, stderr } = await runProgram(command, args, { cwd, env: { NODE_ENV: undefined } });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

function folder(name: string) {
  mkdirSync(joinPath(work.path, name));
  return joinPath(work.path, name);
}

// A repository of the files as they are now, so that a change is tested before it is committed.
beforeAll(async () => {
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, joinPath(clone, file));
  await run(clone, 'git', 'init');
  await run(clone, 'git', 'add', '.');
  await run(clone, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', 'commit', '-m', 'Test');
});
afterAll(work.remove);

function start(cwd: string, command: string, args: string[], env = {}) {
  const program = startProgram(command, args, { cwd, env: { NODE_ENV: undefined, HAIRPIN_MAX_LOAD: '1', ...env } });
  onTestFinished(() => program.kill().then(() => {}));
  return program;
}

async function serve(cwd: string, command: string, ...args: string[]) {
  const program = start(cwd, command, [...args, '--host=127.0.0.1', '--port=0']);
  return (await program.printed(/Local: +(\S+)\n/, INSTALL_MS))[1];
}

/** A page joins a race and draws it, a player drives in it, and both worker threads answer. */
async function expectPlayable(url: string) {
  const player = drive(await startRace(await join(url, room('public'))));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, `${url}#/room/${player.code}`);
  await page.locator('.race-view canvas').waitFor();
  await until('the page to join', () => player.state.players.size === 2);
  const start = { ...player.client.confirmed.world.vehicles[player.client.seat] };
  await until(
    'the vehicle to move',
    () => Math.abs(player.client.confirmed.world.vehicles[player.client.seat].x - start.x) > 2,
  );
  expect(page.errors).toEqual([]);
  expect((await fetch(`${url}api/boards`)).status).toBe(200);
  expect((await fetch(`${url}api/tracks`, { method: 'POST', body: 'not a track' })).status).toBe(422);
  return page;
}

async function installAndServe(name: string, source: string) {
  const project = folder(name);
  writeFileSync(joinPath(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', ...NPM_FLAGS, source);
  return serve(project, joinPath(project, 'node_modules/.bin/hairpin'), 'serve');
}

test('on a fresh clone, npm start installs, builds and serves', async () => {
  await expectPlayable(await serve(clone, 'npm', 'start', '--'));
  expect(await run(clone, 'git', 'status', '--porcelain')).toBe('');
});

test('installed from a tarball, it serves a playable game', async () => {
  const tarballs = folder('tarballs');
  await run(clone, 'npm', 'run', 'setup');
  await run(clone, 'npm', 'pack', '--pack-destination', tarballs);
  await expectPlayable(await installAndServe('from-tarball', joinPath(tarballs, readdirSync(tarballs)[0])));
});

test('installed from a git URL, it serves a playable game', async () => {
  await expectPlayable(await installAndServe('from-git', `git+file://${clone}`));
});

test('npm run dev serves a playable game, reloads styles in place and restarts a changed server', async () => {
  const [port, serverPort] = [await freePort(), await freePort()];
  await run(clone, 'npm', 'run', 'setup');
  start(clone, 'npm', ['run', 'dev', '--', '--host=127.0.0.1', `--port=${port}`], { HAIRPIN_PORT: serverPort });
  const url = `http://127.0.0.1:${port}/`;
  const health = () =>
    fetch(`${url}healthz`)
      .then((response) => response.json())
      .catch(() => undefined);
  await until('the server', health, 60_000);
  const page = await expectPlayable(url);

  const edit = (file: string, change: (text: string) => string) => {
    const text = readFileSync(joinPath(clone, file), 'utf8');
    writeFileSync(joinPath(clone, file), change(text));
    onTestFinished(() => writeFileSync(joinPath(clone, file), text));
  };
  await page.evaluate('window.notReloaded = true');
  edit('client/ui/styles/base.css', (text) => `${text}\nbody { z-index: 7; }`);
  await page.waitForFunction('window.notReloaded && getComputedStyle(document.body).zIndex === "7"');
  edit('server/http/probes.ts', (text) => text.replace('{ ok: true }', "{ ok: 'edited' }"));
  await until('the changed server', async () => (await health())?.ok === 'edited');
});

test("the Dockerfile's steps, run in plain folders, give a server that passes its health check", async () => {
  const lines = readFileSync('server/deploy/Dockerfile', 'utf8').split('\n');
  const root = folder('image');
  let workdir = '';
  for (const line of lines) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'WORKDIR') workdir = folder(joinPath('image', words[0]));
    // The one other step makes /data for a user that only the image has.
    if (instruction === 'RUN' && words[0] === 'npm') await run(workdir, 'npm', ...words.slice(1));
    if (instruction !== 'COPY') continue;
    const from = words[0] === '--from=build' && words.shift() ? root : clone;
    const target = words.pop();
    for (const source of words) {
      const to = joinPath(workdir, target, target.endsWith('/') ? source.split('/').at(-1) : '');
      mkdirSync(dirname(to), { recursive: true });
      cpSync(joinPath(from, source), to, { recursive: true, verbatimSymlinks: true });
    }
  }
  const commandOf = (instruction: string) =>
    JSON.parse(lines.find((line) => line.startsWith(instruction)).match(/\[.*/)[0]);
  expect(existsSync(joinPath(workdir, 'node_modules/vite'))).toBe(false);
  const [command, ...args] = [...commandOf('ENTRYPOINT'), ...commandOf('CMD')];
  const url = await serve(workdir, command, ...args);
  await expectPlayable(url);
  const [probe, ...probeArgs] = commandOf('HEALTHCHECK');
  expect((await runProgram(probe, probeArgs, { env: { HAIRPIN_PORT: new URL(url).port } })).status).toBe(0);
});
