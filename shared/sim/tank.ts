import { approach } from '../math/scalar.ts';
import { cos, sin, wrapAngle } from '../math/trig.ts';
import type { TankPreset } from './handling.ts';
import { axis, Key, type KeyState, steerShare } from './keys.ts';
import { TICK_S } from './time.ts';
import type { Vehicle } from './world.ts';

/** A lever rises only from zero or its key's own side. Otherwise it falls back, and stops at zero. */
function moveLever(value: number, target: number, rise: number, fall: number): number {
  if (target === 0 || target * value < 0) return approach(value, 0, fall) + 0;
  return approach(value, target, Math.abs(value) < Math.abs(target) ? rise : fall);
}

/** `pace` multiplies the top speed. */
export function driveTank(tank: Vehicle, preset: TankPreset, keys: KeyState, pace: number): void {
  const { throttle, steering } = preset;
  const pedal = axis(keys, Key.down, Key.up);
  tank.throttle =
    pedal < 0
      ? moveLever(tank.throttle, -throttle.reverseNotches, throttle.reverseRise, throttle.fall)
      : moveLever(tank.throttle, pedal * throttle.notches, throttle.rise, throttle.fall);
  const lock = Math.round(axis(keys, Key.left, Key.right) * steering.notches * steerShare(keys));
  tank.steering = moveLever(tank.steering, lock, steering.rise, steering.fall);

  const speed = (preset.speed * pace * tank.throttle) / throttle.notches;
  tank.vx = speed * sin(tank.heading) + tank.knockX;
  tank.vy = -speed * cos(tank.heading) + tank.knockY;
  tank.heading = wrapAngle(tank.heading + ((preset.turnRate * tank.steering) / steering.notches) * TICK_S);
}
