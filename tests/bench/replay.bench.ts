import { fieldOf } from '#shared/bots/bot-race.ts';
import { createRandom } from '#shared/math/random.ts';
import { packReplay } from '#shared/replay/container.ts';
import { ReplayPlayer } from '#shared/replay/player.ts';
import { ReplayRecorder } from '#shared/replay/recorder.ts';
import { openReplay, type Replay } from '#shared/replay/replay.ts';
import { verifyReplay } from '#shared/replay/verify.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import { recordBotRace } from '../support/races.ts';
import { atMost, note, type Row, setting, wallMs } from './harness.ts';
import { raceFor, THREE_MINUTES } from './records/race.ts';

const SEEKS = 200;
const tracks = Object.values(BUILTIN_TRACKS).map((file) => compileTrack(file));

async function threeMinutes(track: (typeof tracks)[number], presets: number[], aiming = false): Promise<Uint8Array> {
  const { world, recorder } = raceFor(THREE_MINUTES, (first) => new ReplayRecorder(first, track), {
    track,
    presets,
    aiming,
  });
  const roster = presets.map((_, seat) => ({ name: `Driver ${seat}`, colour: 0x123456 * seat, bot: false }));
  return packReplay(recorder.finish(world, roster));
}

async function slowestSeekMs(replay: Replay): Promise<number> {
  const [player, random] = [new ReplayPlayer(replay), createRandom(1)];
  let slowestMs = 0;
  for (let seek = 0; seek < SEEKS; seek++) {
    slowestMs = Math.max(slowestMs, await wallMs(() => player.seek(random() * replay.lastTick)));
  }
  return slowestMs;
}

async function largestRace(): Promise<Row[]> {
  const track = tracks.reduce((a, b) => (b.grid.length > a.grid.length ? b : a));
  const laps = setting('laps', 50);
  note(`  racing 128 over ${laps} laps of ${track.file.name}`);
  const { recording } = recordBotRace({ presets: fieldOf('mixed', 128), laps }, track);
  const file = await packReplay(recording);
  const figure = `128 vehicles, ${laps} laps`;
  const openMs = await wallMs(() => openReplay(file));
  const replay = await openReplay(file);
  const verifyMs = await wallMs(() => {
    if (!verifyReplay(replay).ok) throw new Error('The largest race does not verify.');
  });
  return [
    {
      figure: `${figure}: held while racing`,
      unit: 'MB',
      ours: (recording.keyframes.length + recording.inputs.length) / 1e6,
    },
    { figure: `${figure}: file`, unit: 'MB', ours: file.length / 1e6 },
    { figure: `${figure}: opening`, unit: 'ms', ours: openMs },
    atMost(50, { figure: `${figure}: slowest of ${SEEKS} seeks`, unit: 'ms', ours: await slowestSeekMs(replay) }),
    { figure: `${figure}: verifying`, unit: 's', ours: verifyMs / 1000 },
  ];
}

/** How large replays are, and how quickly they open and seek. */
export default async function replay(): Promise<Row[]> {
  const files = await Promise.all(tracks.map((track) => threeMinutes(track, fieldOf('mixed', 8))));
  const largest = files.reduce((a, b) => (b.length > a.length ? b : a));
  const aimed = await threeMinutes(tracks[0], fieldOf('tank', 8), true);
  return [
    atMost(100, { figure: '3 minutes of 8: file, on the worst track', unit: 'kB', ours: largest.length / 1000 }),
    atMost(100, {
      figure: '3 minutes of 8 tanks whose pointers never rest: file',
      unit: 'kB',
      ours: aimed.length / 1000,
    }),
    { figure: '3 minutes of 8: opening', unit: 'ms', ours: await wallMs(() => openReplay(largest)) },
    atMost(50, {
      figure: `3 minutes of 8: slowest of ${SEEKS} seeks`,
      unit: 'ms',
      ours: await slowestSeekMs(await openReplay(largest)),
    }),
    ...(await largestRace()),
  ];
}
