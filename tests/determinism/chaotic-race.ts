import { BOT_SKILLS, createBot } from '#shared/bots/bot.ts';
import { botInputs, fieldOf } from '#shared/bots/bot-race.ts';
import { createRandom } from '#shared/math/random.ts';
import { createWorld } from '#shared/race/setup.ts';
import { step } from '#shared/race/step.ts';
import { hashWorld } from '#shared/sim/fields.ts';
import { InputKind } from '#shared/sim/input.ts';
import { KEY_STATE_MAX, Key } from '#shared/sim/keys.ts';
import { Phase } from '#shared/sim/world.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { contentHash } from '#shared/track/hash.ts';

const SEATS = 20;
const SETUP = { tick: 5000, startTick: 5010, mode: 'race', laps: 1, weapons: true, contact: true };
const COUNTERS = ['bumps', 'shots', 'hits', 'splashes', 'boosts', 'landings', 'respawns', 'lapsDone'];

/** Bots of every skill in every vehicle, whose keys are now and then knocked at random. */
function race(track, totals) {
  const world = createWorld(SETUP, fieldOf('mixed', SEATS), track);
  const bots = world.vehicles.map((_, seat) => createBot(seat, BOT_SKILLS[seat % BOT_SKILLS.length], 1));
  const random = createRandom(2);
  const hashes = [];
  while (world.phase !== Phase.over) {
    const inputs = botInputs(bots, world, track);
    const seat = Math.floor(world.tick / 50) % SEATS;
    inputs.push({ kind: InputKind.keys, seat, value: Math.floor(random() * KEY_STATE_MAX) & ~Key.respawn });
    step(world, inputs, track);
    if (world.tick % 40 === 0) hashes.push(hashWorld(world));
  }
  for (const vehicle of world.vehicles) for (const counter of COUNTERS) totals[counter] += vehicle[counter];
  return [...hashes, hashWorld(world)];
}

/** One hash of every built-in track as compiled, to the last bit, and of a race on each, with a puddle to fall in. */
export function chaoticRace() {
  const totals = Object.fromEntries(COUNTERS.map((counter) => [counter, 0]));
  const parts = Object.values(BUILTIN_TRACKS).map((file) => {
    const { x, y } = file.points[4];
    const puddle = { surface: 'water', shape: 'ellipse', x, y, width: 5, length: 9, headingDeg: 33 };
    const track = compileTrack({ ...file, zones: [...file.zones, puddle] });
    const tiles = [...track.tiles].map(([key, { surfaces, barriers }]) => [
      key,
      surfaces.join(''),
      barriers.map(({ length }) => length),
    ]);
    return [contentHash({ ...track, tiles }), race(track, totals)];
  });
  return JSON.stringify({ hash: contentHash(parts), ...totals });
}
