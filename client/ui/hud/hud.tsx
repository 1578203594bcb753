import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, Ref, VNode } from 'preact';
import { Status } from '#shared/sim/world.ts';
import { device } from '../../input/device.ts';
import type { DriverInput } from '../../input/driver-input.ts';
import type { RaceSource } from '../../view/source.ts';
import { Callouts } from './callouts.tsx';
import { ControlsHint } from './controls-hint.tsx';
import { FollowBar } from './follow-bar.tsx';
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
      {!driving && (hasRivals || !isOwn) && <FollowBar {...{ reading, source, onFollow }} />}
    </div>
  );
}
