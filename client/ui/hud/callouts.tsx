import type { VNode } from 'preact';
import { Status, Warning } from '#shared/sim/world.ts';
import { formatTime, ordinalSuffix, plural } from '../format.ts';
import { MODE_NAMES } from '../names.ts';
import { respawnAdvice } from './controls-hint.tsx';
import type { Reading } from './reading.ts';

const COUNTED_S = 3;
const GO_SHOWN_MS = 900;
const LAP_SHOWN_MS = 2500;

interface Callout {
  look: 'count' | 'go' | 'alarm' | 'news' | 'best' | 'intro';
  text: string;
  detail?: string;
}

function startCallout({ clockMs, track, mode, laps }: Reading): Callout {
  const seconds = Math.ceil(-clockMs / 1000);
  if (seconds <= 0) return { look: 'go', text: 'Go!' };
  if (seconds <= COUNTED_S) return { look: 'count', text: String(seconds) };
  return { look: 'intro', text: track.file.name, detail: `${MODE_NAMES[mode]} · ${plural(laps, 'lap')}` };
}

function calloutOf(reading: Reading, driving: boolean): Callout | undefined {
  const { clockMs, vehicle, laps, place, order } = reading;
  const { status, warning, lapsDone, lapStartMs, lastLapMs, bestLapMs, finishMs } = vehicle;
  if (clockMs < GO_SHOWN_MS) return startCallout(reading);
  if (!driving) return undefined;
  if (status === Status.out) return { look: 'alarm', text: 'You are out' };
  if (status === Status.finished) {
    const text =
      order.length === 1 ? 'Finished' : place === 1 ? 'You win!' : `Finished ${place}${ordinalSuffix(place)}`;
    return { look: 'news', text, detail: formatTime(finishMs) };
  }
  if (warning === Warning.wrongWay) return { look: 'alarm', text: 'Wrong way', detail: 'Turn round' };
  if (warning === Warning.missedGate) return { look: 'alarm', text: 'Missed a gate', detail: respawnAdvice() };
  if (lapsDone === 0 || clockMs - lapStartMs > LAP_SHOWN_MS) return undefined;
  const isBest = lapsDone > 1 && lastLapMs === bestLapMs;
  const text = lapsDone + 1 === laps ? 'Final lap' : `Lap ${lapsDone + 1}`;
  return { look: isBest ? 'best' : 'news', text, detail: `${isBest ? 'Best lap ' : ''}${formatTime(lastLapMs)}` };
}

/** The one big message of the moment, which screen readers announce too. */
export function Callouts({ reading, driving }: { reading: Reading; driving: boolean }): VNode {
  const callout = calloutOf(reading, driving);
  return (
    <div class="callouts">
      <div role="status">
        {callout && (
          <p key={callout.text} class={`callout ${callout.look}`}>
            <b class="display">{callout.text}</b>
            {callout.detail && <span>{callout.detail}</span>}
          </p>
        )}
      </div>
      {reading.graceMs !== undefined && reading.order.some(({ status }) => status === Status.racing) && (
        <p class="pill">The race ends in {Math.ceil(reading.graceMs / 1000)} s</p>
      )}
    </div>
  );
}
