import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { VehicleClass } from '#shared/sim/handling.ts';
import type { Action } from '../../input/bindings.ts';
import { device } from '../../input/device.ts';
import { keyLabel } from '../../input/key-labels.ts';
import { preferences, setPreferences } from '../preferences.ts';

const SHOWN_UNTIL_MS = 7000;

type Hint = readonly [keys: string[], text: string];

function keysFor(...actions: Action[]): string[] {
  return actions.map((action) => keyLabel(preferences.value.bindings[action].find(Boolean) ?? '?'));
}

export function respawnAdvice(): string {
  const how = { keyboard: `press ${keysFor('respawn')}`, gamepad: 'press Y', touch: 'tap Respawn' }[device.value];
  return `Go back, or ${how}`;
}

function hints(vehicleClass: VehicleClass): Hint[] {
  const isCar = vehicleClass === 'car';
  const move = vehicleClass === 'runner' ? 'Run' : 'Drive';
  if (device.value === 'touch') {
    return [[[], isCar ? 'Hold Drift through a bend, then let go for a boost' : 'Tap the track to shoot there']];
  }
  const drift = 'Drift, then let go to boost';
  if (device.value === 'gamepad') {
    const moving: Hint[] =
      vehicleClass === 'runner'
        ? []
        : [
            [['RT'], 'Go'],
            [['LT'], 'Brake'],
          ];
    const special: Hint[] = isCar
      ? [[['RB'], drift]]
      : [
          [['Right stick'], 'Aim'],
          [['RB'], 'Fire'],
        ];
    return [[['Left stick'], vehicleClass === 'runner' ? move : 'Steer'], ...moving, ...special, [['Y'], 'Respawn']];
  }
  const special: Hint[] = isCar
    ? [[keysFor('drift'), drift]]
    : [
        [['Mouse', ...keysFor('turretLeft', 'turretRight')], 'Aim'],
        [['Click', ...keysFor('fire')], 'Fire'],
      ];
  return [[keysFor('up', 'left', 'down', 'right'), move], ...special, [keysFor('respawn'), 'Respawn']];
}

/** Shown at the start of a player's first race in each class of vehicle. */
export function ControlsHint({ vehicleClass, clockMs }: { vehicleClass: VehicleClass; clockMs: number }): VNode | null {
  const { hinted } = preferences.value;
  const due = !hinted.includes(vehicleClass);
  // A phone has no room for it once the race is on.
  const over = clockMs > (device.value === 'touch' ? 0 : SHOWN_UNTIL_MS);
  useEffect(() => {
    if (due && over) setPreferences({ hinted: `${hinted} ${vehicleClass}`.trim() });
  }, [due, over]);
  if (!due || over) return null;
  return (
    <ul class="hint" aria-label="Controls">
      {hints(vehicleClass).map(([keys, text]) => (
        <li key={text}>
          <span>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </span>
          {text}
        </li>
      ))}
    </ul>
  );
}
