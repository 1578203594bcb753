import { Key, type KeyState } from '#shared/sim/keys.ts';

export type Action = keyof typeof Key;
/** Two physical keys (`KeyboardEvent.code`) for each action; an empty string is no key. */
export type Bindings = Record<Action, [string, string]>;

export const DEFAULT_BINDINGS: Bindings = {
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  // Only cars drift, and only the others shoot, so one key serves for both.
  drift: ['Space', 'ShiftLeft'],
  fire: ['Space', 'KeyF'],
  turretLeft: ['KeyQ', 'KeyZ'],
  turretRight: ['KeyE', 'KeyX'],
  respawn: ['KeyR', 'Backspace'],
};

export const ACTIONS = Object.keys(DEFAULT_BINDINGS) as Action[];
const SHARING: readonly Action[] = ['drift', 'fire'];

export function keysOf(bindings: Bindings, code: string): KeyState {
  return ACTIONS.reduce((keys, action) => (code && bindings[action].includes(code) ? keys | Key[action] : keys), 0);
}

/** Gives a key to an action, and takes it from any that would clash. */
export function rebind(bindings: Bindings, action: Action, slot: number, code: string): Bindings {
  const next = structuredClone(bindings);
  for (const other of ACTIONS) {
    if (other !== action && SHARING.includes(other) && SHARING.includes(action)) continue;
    next[other] = next[other].map((bound) => (bound === code ? '' : bound)) as [string, string];
  }
  next[action][slot] = code;
  return next;
}
