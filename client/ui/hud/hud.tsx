import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, Ref, VNode } from 'preact';
import { Status } from '#shared/sim/world.ts';
import { device } from '../../input/device.ts';
import type { DriverInput } from '../../input/driver-input.ts';
import type { RaceSource } from '../../view/source.ts';
import { Button } from '../parts/controls.tsx';
import { DriverName } from '../parts/layout.tsx';
import { Callouts } from './callouts.tsx';
import { ControlsHint } from './controls-hint.tsx';
import { Place, Speedometer, Times, Tower } from './instruments.tsx';
import { MINIMAP_PIXELS } from './minimap.ts';
import type { Reading } from './reading.ts';
import { TouchControls } from './touch-controls.tsx';

interface HudProps {
  reading: ReadonlySignal<Reading | undefined>;
  source: RaceSource;
  input: DriverInput | undefined;
  mapCanvas: Ref<HTMLCanvasElement>;
  timing: ComponentChildren;
  onFollow: (seat: number) => void;
}

function FollowBar({ reading, source, onFollow }: Pick<HudProps, 'source' | 'onFollow'> & { reading: Reading }): VNode {
  const seats = reading.order
    .filter(({ status }) => status === Status.racing || status === Status.finished)
    .map(({ seat }) => seat);
  // By seat, not by place: places change under the finger, and some vehicles would never come up.
  seats.sort((a, b) => a - b);
  const follow = (steps: number): void =>
    onFollow(seats.at((seats.indexOf(reading.seat) + steps) % seats.length) ?? reading.seat);
  const entrant = source.entrants[reading.seat];
  return (
    <div class="follow-bar">
      <Button icon="back" label="Follow the previous driver" onClick={() => follow(-1)} />
      <p data-testid="followed">
        <span class="label">Watching</span>
        {entrant && <DriverName name={entrant.name} colour={entrant.colour} />}
      </p>
      <Button icon="next" label="Follow the next driver" onClick={() => follow(1)} />
    </div>
  );
}

export function Hud({ reading: signal, source, input, mapCanvas, timing, onFollow }: HudProps): VNode {
  const reading = signal.value;
  if (!reading) return <p class="loading display">Loading the track</p>;
  const { seat, vehicle, preset, order, meter, clockMs } = reading;
  const isOwn = input !== undefined && seat === source.ownSeat;
  const driving = isOwn && vehicle.status === Status.racing;
  const touch = driving && device.value === 'touch';
  const hasRivals = order.length > 1;
  return (
    <div class={`hud ${touch ? 'touch' : ''}`} data-driving={String(driving)}>
      {hasRivals && (
        <div class="standing">
          <Place {...reading} />
          <Tower {...reading} />
        </div>
      )}
      <Times {...reading}>{timing}</Times>
      <canvas
        ref={mapCanvas}
        class="minimap"
        width={MINIMAP_PIXELS}
        height={MINIMAP_PIXELS}
        role="img"
        aria-label="Map of the track"
      />
      <Speedometer {...reading} />
      <Callouts reading={reading} driving={isOwn} />
      {driving && <ControlsHint vehicleClass={preset.class} clockMs={clockMs} />}
      {touch && <TouchControls input={input} vehicleClass={preset.class} armed={meter?.kind === 'reload'} />}
      {!driving && hasRivals && <FollowBar {...{ reading, source, onFollow }} />}
    </div>
  );
}
