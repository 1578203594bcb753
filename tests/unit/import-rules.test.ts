import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path/posix';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';

/** Each folder of `shared/` may import only those before it. */
const LAYERS = ['math', 'track', 'sim', 'race', 'bots', 'import', 'check', 'replay', 'protocol', 'netcode'];

/** Why `file` may not import `specifier`, if it may not. */
function objection(file, specifier) {
  const target = specifier.startsWith('.') ? join(dirname(file), specifier) : specifier.replace(/^#/, '');
  const [top, folder] = file.split('/');
  const [targetTop, targetFolder] = target.split('/');
  if (['server', 'client', 'tests'].includes(targetTop) && targetTop !== top) return `${top} imports ${targetTop}`;
  if (top !== 'server' && isBuiltin(specifier)) return 'only the server runs on Node alone';
  if (targetTop === 'pixi.js' && !file.startsWith('client/draw/')) return 'only client/draw uses Pixi';
  if (
    file.startsWith('server/match/') &&
    /^(@colyseus\/(core|ws)|ws$|node:(net|http)|server\/(?!match))/.test(target)
  ) {
    return 'a match knows no sockets';
  }
  if (top === 'shared' && !LAYERS.includes(folder)) return `${folder} is not a listed layer`;
  if (top === 'shared' && targetTop === top && LAYERS.indexOf(targetFolder) > LAYERS.indexOf(folder)) {
    return `${targetFolder} is a later layer`;
  }
}

function importsOf(file) {
  const source = readFileSync(file, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].map(
      (entry) => entry.moduleRequest?.value,
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ].filter(Boolean);
}

test('every import follows the architecture', () => {
  const imports = ['shared', 'server', 'client']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll('\\', '/')}`))
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => importsOf(file).map((specifier) => ({ file, specifier, why: objection(file, specifier) })));
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ why }) => why)).toEqual([]);
});

test.each([
  ['server/cli/main.ts', '#client/view/scene.ts'],
  ['client/ui/app.tsx', '../../server/match/match.ts'],
  ['shared/sim/car.ts', '../race/step.ts'],
  ['shared/sim/car.ts', 'node:fs'],
  ['client/ui/app.tsx', 'pixi.js'],
  ['server/match/match.ts', '../rooms/wire.ts'],
])('%s may not import %s', (file, specifier) => {
  expect(objection(file, specifier)).toBeTypeOf('string');
});
