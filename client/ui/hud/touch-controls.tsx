import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { clamp } from '#shared/math/scalar.ts';
import type { VehicleClass } from '#shared/sim/handling.ts';
import { Key, type KeyState, NO_KEYS } from '#shared/sim/keys.ts';
import type { DriverInput } from '../../input/driver-input.ts';
import { Stick } from '../../input/stick.ts';
import { Icon } from '../parts/icon.tsx';

/** A thumb this share of the way from a pad's middle to its edge gives full lock. */
const FULL_TILT_SHARE = 0.6;

type Pedal = readonly [name: string, keys: KeyState];

/** One thumb works all of these, so drifting and firing keep the throttle down. */
function pedalsOf(vehicleClass: VehicleClass, armed: boolean): Pedal[] {
  if (vehicleClass === 'runner') return armed ? [['Fire', Key.fire]] : [];
  const special: Pedal[] =
    vehicleClass === 'car' ? [['Drift', Key.up | Key.drift]] : armed ? [['Fire', Key.up | Key.fire]] : [];
  return [['Go', Key.up], ['Brake', Key.down], ...special];
}

type Touch = PointerEvent & { currentTarget: HTMLElement };

/** Follows each finger that lands on an element until it lifts, wherever it slides. */
function fingerHandlers(onTouch: (event: Touch, down: boolean) => void): Record<string, (event: Touch) => void> {
  return {
    onPointerDown: (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      onTouch(event, true);
    },
    onPointerMove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && onTouch(event, true),
    onPointerUp: (event) => onTouch(event, false),
    onPointerCancel: (event) => onTouch(event, false),
    onContextMenu: (event) => event.preventDefault(),
  };
}

function SteeringPad({ input, walking }: { input: DriverInput; walking: boolean }): VNode {
  const stick = useMemo(() => new Stick(), []);
  const handlers = fingerHandlers(({ currentTarget: pad, clientX, clientY }, down) => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    const tilt = (share: number): number => (down ? clamp((2 * share - 1) / FULL_TILT_SHARE, -1, 1) : 0);
    const [x, y] = [tilt((clientX - left) / width), walking ? tilt((clientY - top) / height) : 0];
    pad.style.setProperty('--tilt-x', String(x));
    pad.style.setProperty('--tilt-y', String(y));
    input.touch('stick', walking ? stick.walk(x, y) : stick.steer(x));
  });
  return (
    <div class={`steering ${walking ? 'round' : ''}`} data-testid="steering" {...handlers}>
      <Icon name="back" />
      <i />
      <Icon name="next" />
    </div>
  );
}

function Pedals({ input, pedals }: { input: DriverInput; pedals: Pedal[] }): VNode {
  const fingers = useMemo(() => new Map<number, number>(), []);
  const handlers = fingerHandlers(({ currentTarget, pointerId, clientX, clientY }, down) => {
    const elements = [...currentTarget.children];
    const under = elements.indexOf(document.elementFromPoint(clientX, clientY) as Element);
    if (!down) fingers.delete(pointerId);
    else if (under >= 0) fingers.set(pointerId, under);
    const held = [...fingers.values()];
    for (const [index, element] of elements.entries()) element.toggleAttribute('data-held', held.includes(index));
    input.touch(
      'pedals',
      held.reduce((keys, index) => keys | pedals[index][1], NO_KEYS),
    );
  });
  return (
    <div class="pedals display" {...handlers}>
      {pedals.map(([name]) => (
        <div key={name} data-testid={name}>
          {name}
        </div>
      ))}
    </div>
  );
}

interface Props {
  input: DriverInput;
  vehicleClass: VehicleClass;
  armed: boolean;
}

export function TouchControls({ input, vehicleClass, armed }: Props): VNode {
  useEffect(() => () => input.release(), [input]);
  return (
    <div class="touch-controls">
      <SteeringPad input={input} walking={vehicleClass === 'runner'} />
      <div
        class="respawn display"
        data-testid="Respawn"
        {...fingerHandlers((_, down) => input.touch('respawn', down ? Key.respawn : NO_KEYS))}
      >
        <Icon name="again" /> Respawn
      </div>
      <Pedals input={input} pedals={pedalsOf(vehicleClass, armed)} />
    </div>
  );
}
