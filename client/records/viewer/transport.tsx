import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatTime } from '../../ui/format.ts';
import { Button } from '../../ui/parts/controls.tsx';
import type { Playback } from './playback.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SKIP_MS = 5000;
const SLIDER_STEP_MS = 100;

/** Space plays and pauses, and the side arrows skip, unless the focus is on something that has its own use for them. */
function useShortcuts(playback: Playback): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.altKey || event.ctrlKey || event.metaKey || target.closest('dialog, select')) return;
      const direction = Number(event.code === 'ArrowRight') - Number(event.code === 'ArrowLeft');
      if (direction !== 0) playback.seek(playback.clockMs.value + direction * SKIP_MS);
      else if (event.code === 'Space' && !target.closest('button')) playback.toggle();
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, [playback]);
}

/** The slider, with a mark at the end of each of the followed driver's laps. */
function Timeline({ playback, seat }: { playback: Playback; seat: number }): VNode {
  const { startMs, endMs, replay } = playback;
  const shownMs = useComputed(() => Math.floor(playback.clockMs.value / SLIDER_STEP_MS) * SLIDER_STEP_MS).value;
  const lapEnds = replay.header.laps.filter((lap) => lap.seat === seat).map((lap) => lap.startMs + lap.lapMs);
  return (
    <div class="timeline">
      <div class="grow">
        {lapEnds.map((atMs) => (
          <i key={atMs} style={{ left: `${(100 * (atMs - startMs)) / (endMs - startMs)}%` }} />
        ))}
        <input
          type="range"
          aria-label="Race time"
          aria-valuetext={formatTime(shownMs, 1)}
          min={Math.floor(startMs / SLIDER_STEP_MS) * SLIDER_STEP_MS}
          max={Math.ceil(endMs / SLIDER_STEP_MS) * SLIDER_STEP_MS}
          step={SLIDER_STEP_MS}
          value={shownMs}
          onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
        />
      </div>
      <span data-testid="replay-clock">{formatTime(shownMs, 1)}</span>
      <span class="muted">/ {formatTime(endMs, 1)}</span>
    </div>
  );
}

export function Transport({ playback, seat }: { playback: Playback; seat: number }): VNode {
  const { playing, speed } = playback;
  useShortcuts(playback);
  return (
    <>
      <Button
        look="primary"
        icon={playing.value ? 'pause' : 'play'}
        label={playing.value ? 'Pause' : 'Play'}
        onClick={() => playback.toggle()}
      />
      <Timeline playback={playback} seat={seat} />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget }) => {
          speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </select>
    </>
  );
}
