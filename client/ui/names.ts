import type { ClassChoice } from '#shared/protocol/settings.ts';
import type { Mode } from '#shared/sim/world.ts';
import type { Action } from '../input/bindings.ts';

export const MODE_NAMES: Record<Mode, string> = { race: 'Race', 'one-life': 'One life', 'time-trial': 'Time trial' };

export const CLASS_NAMES: Record<ClassChoice, string> = { mixed: 'Any', car: 'Cars', tank: 'Tanks', runner: 'Runners' };

export const SKILL_NAMES = ['Easy', 'Medium', 'Hard'] as const;

export const ACTION_NAMES: Record<Action, string> = {
  up: 'Accelerate',
  down: 'Brake, reverse',
  left: 'Steer left',
  right: 'Steer right',
  drift: 'Drift',
  fire: 'Fire',
  turretLeft: 'Turret left',
  turretRight: 'Turret right',
  respawn: 'Respawn',
};
