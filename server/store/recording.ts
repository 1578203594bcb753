import { randomBytes } from 'node:crypto';
import { playerIdOf } from '#shared/replay/hashes.ts';
import { ReplayRecorder } from '#shared/replay/recorder.ts';
import { raceClockMs } from '#shared/sim/readouts.ts';
import { MODES, Phase } from '#shared/sim/world.ts';
import type { StartRecording } from '../match/recording.ts';
import type { FinishedRace } from './save.ts';
import type { Report } from './save-queue.ts';

/** Records the races of rooms, and hands each to `save` when it ends. */
export function recordRaces(
  save: (race: FinishedRace, report: Report) => void,
  isListedTrack: (hash: string) => boolean,
): StartRecording {
  return (first, track, kind) => {
    const recorder = new ReplayRecorder(first, track);
    // Anyone can bring any number of tracks, and a board for each would keep replays past the size cap without end.
    const isPrivate = kind === 'private' || !isListedTrack(track.hash);
    return {
      tick: (world, inputs, events) => recorder.tick(world, inputs, events),
      finish(world, drivers, report): void {
        // A race that was given up before anyone drove a lap has no result.
        if (world.phase !== Phase.over && world.vehicles.every(({ lapsDone }) => lapsDone === 0)) {
          report('');
          return;
        }
        const race = {
          id: randomBytes(16).toString('base64url'),
          private: isPrivate,
          mode: MODES[world.mode],
          laps: world.laps,
          durationMs: raceClockMs(world),
          playerIds: Array.from(drivers, (driver) => driver?.identity && playerIdOf(driver.identity)),
          recording: recorder.finish(world, drivers),
        };
        save(race, report);
      },
    };
  };
}
