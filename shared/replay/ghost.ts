import { raceClockMs } from '../sim/readouts.ts';
import { TICK_MS } from '../sim/time.ts';
import { ReplayError } from './format.ts';
import { presetToday } from './header.ts';
import { ReplayPlayer } from './player.ts';
import type { Replay } from './replay.ts';
import { LapTrace } from './trace.ts';

export interface GhostLap {
  name: string;
  /** An index into today's presets. */
  preset: number;
  lapMs: number;
  trace: LapTrace;
}

/** Plays one lap of a replay, and keeps only its course. */
export function ghostOf(replay: Replay, seat: number, lapNumber: number): GhostLap {
  const { laps, roster } = replay.header;
  const lap = laps.find((driven) => driven.seat === seat && driven.lap === lapNumber);
  if (!lap) throw new ReplayError('The replay has no such lap.');

  const player = new ReplayPlayer(replay);
  const trace = new LapTrace(replay.track, lapNumber);
  for (player.seek(replay.startTick + lap.startMs / TICK_MS); ; player.advance()) {
    const lapClockMs = raceClockMs(player.world) - lap.startMs;
    trace.add(lapClockMs, player.world.vehicles[seat]);
    if (lapClockMs >= lap.lapMs || player.ended) break;
  }
  const preset = presetToday(replay.handling.presets[player.world.vehicles[seat].preset]);
  return { name: roster[seat].name, preset, lapMs: lap.lapMs, trace };
}
