import { Key, type KeyState, NO_KEYS } from '#shared/sim/keys.ts';
import { Stick } from './stick.ts';

/** Button numbers in the standard mapping, named as on an Xbox pad. */
export const Pad = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  leftBumper: 4,
  rightBumper: 5,
  leftTrigger: 6,
  rightTrigger: 7,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
} as const;

const BUTTON_KEYS: readonly (readonly [button: number, keys: KeyState])[] = [
  [Pad.rightTrigger, Key.up],
  [Pad.a, Key.up],
  [Pad.up, Key.up],
  [Pad.leftTrigger, Key.down],
  [Pad.b, Key.down],
  [Pad.down, Key.down],
  [Pad.left, Key.left],
  [Pad.right, Key.right],
  [Pad.x, Key.drift | Key.fire],
  [Pad.leftBumper, Key.drift | Key.fire],
  [Pad.rightBumper, Key.drift | Key.fire],
  [Pad.y, Key.respawn],
];
const AIM_TILT = 0.5;

/** The pad that was used last. Some browsers offer none on plain HTTP. */
export function activeGamepad(): Gamepad | undefined {
  const pads = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
  return pads.sort((a, b) => b.timestamp - a.timestamp)[0];
}

export class GamepadDriver {
  keys: KeyState = NO_KEYS;
  /** Where the right stick points, clockwise from the top of the screen; nothing while it rests. */
  aimRad: number | undefined;
  private readonly stick = new Stick();

  read(pad: Gamepad | undefined, walking: boolean): void {
    const [x = 0, y = 0, aimX = 0, aimY = 0] = pad?.axes ?? [];
    this.keys = walking ? this.stick.walk(x, y) : this.stick.steer(x);
    for (const [button, keys] of BUTTON_KEYS) if (pad?.buttons[button]?.pressed) this.keys |= keys;
    this.aimRad = Math.hypot(aimX, aimY) > AIM_TILT ? Math.atan2(aimX, -aimY) : undefined;
  }
}
