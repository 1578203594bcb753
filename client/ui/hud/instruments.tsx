import type { ComponentChildren, VNode } from 'preact';
import { topSpeed } from '#shared/sim/readouts.ts';
import { Status } from '#shared/sim/world.ts';
import { formatGap, formatTime, ordinalSuffix } from '../format.ts';
import { DriverName } from '../parts/layout.tsx';
import type { Reading, TowerRow } from './reading.ts';

const KMH_PER_MS = 3.6;
/** The dial has room for a boost. */
const DIAL_OVER_TOP_SPEED = 1.3;
const DIAL_ARC = 'M20 92A52 52 0 1 1 100 92';

export function Place({ place, order }: Reading): VNode {
  return (
    <p class="place display" data-testid="place">
      <b key={place}>{place}</b>
      <span>
        <sup>{ordinalSuffix(place)}</sup>
        <small>/{order.length}</small>
      </span>
    </p>
  );
}

function note({ status, dropped, gapMs }: TowerRow): string {
  if (status === Status.out) return 'out';
  if (status === Status.left) return 'left';
  if (dropped && status === Status.racing) return 'away';
  return gapMs === undefined ? '' : formatGap(gapMs, 1);
}

export function Tower({ tower, seat, place }: Reading): VNode {
  return (
    <ol class="tower" aria-label="Standings">
      {tower.map((row) => (
        <li key={row.seat} aria-current={row.seat === seat} class={Math.abs(row.place - place) > 1 ? 'far' : ''}>
          <b class={row.status === Status.finished ? 'finished' : ''}>{row.place}</b>
          <DriverName name={row.name} colour={row.colour} />
          <span class="gap">{note(row)}</span>
        </li>
      ))}
    </ol>
  );
}

export function Times({ vehicle, laps, clockMs, children }: Reading & { children?: ComponentChildren }): VNode {
  const { lapsDone, lapStartMs, lastLapMs, bestLapMs, finishMs } = vehicle;
  const rows = [
    ['This lap', finishMs ? 0 : clockMs - lapStartMs],
    ['Last', lastLapMs],
    ['Best', bestLapMs],
  ] as const;
  return (
    <div class="times">
      <p class="lap display" data-testid="lap">
        <small>Lap </small>
        {Math.min(laps, lapsDone + 1)}
        <small>/{laps}</small>
      </p>
      <p class="clock display" data-testid="clock">
        {formatTime(finishMs || clockMs, 2)}
      </p>
      {lapsDone > 0 && (
        <dl>
          {rows.map(
            ([label, ms]) =>
              ms > 0 && (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{formatTime(ms, 2)}</dd>
                </div>
              ),
          )}
        </dl>
      )}
      {children}
    </div>
  );
}

export function Speedometer({ speed, preset, meter }: Reading): VNode {
  const share = Math.min(1, speed / (topSpeed(preset) * DIAL_OVER_TOP_SPEED));
  return (
    <div class="speedometer">
      <svg viewBox="0 0 120 100" aria-hidden="true">
        <path d={DIAL_ARC} />
        <path d={DIAL_ARC} class="needle" pathLength={100} stroke-dasharray={`${Math.round(share * 100)} 200`} />
      </svg>
      <p class="display">
        <b data-testid="speed">{Math.round(speed * KMH_PER_MS)}</b>
        <small>km/h</small>
      </p>
      {meter && (
        <p class={`meter display ${meter.ready ? 'ready' : ''}`} data-testid="meter">
          <i style={{ scale: `${meter.share.toFixed(2)} 1` }} />
          <span>{{ boost: ['Drift', 'Boost'], reload: ['Loading', 'Fire'] }[meter.kind][Number(meter.ready)]}</span>
        </p>
      )}
    </div>
  );
}
