import { headingOf } from '../math/trig.ts';
import type { RunnerPreset } from './handling.ts';
import { axis, Key, type KeyState } from './keys.ts';
import type { Vehicle } from './world.ts';

/** `pace` multiplies the speed. */
export function driveRunner(runner: Vehicle, preset: RunnerPreset, keys: KeyState, pace: number): void {
  const right = axis(keys, Key.left, Key.right);
  const down = axis(keys, Key.up, Key.down);
  const speed = preset.speed * pace * (right !== 0 && down !== 0 ? Math.SQRT1_2 : 1);
  runner.vx = right * speed + runner.knockX;
  runner.vy = down * speed + runner.knockY;
  if (right !== 0 || down !== 0) runner.heading = headingOf(right, down);
}
