import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { HANDLING } from '#shared/sim/handling.ts';
import type { Track } from '#shared/track/track.ts';
import { Drive } from '../ui/drive.tsx';
import { Button } from '../ui/parts/controls.tsx';
import { LocalRace } from '../view/local-race.ts';

const RIVALS = 3;
const preset = signal(0);
const hasRivals = signal(false);

/** The draft, raced in the page with no server. */
export function TestDrive({ track, onClose }: { track: Track; onClose: () => void }): VNode {
  const race = useMemo(() => {
    const bots = hasRivals.value ? Math.min(RIVALS, track.grid.length - 1) : 0;
    return new LocalRace({ track, bots, laps: 3, driver: { name: 'You', colour: 0xffd426, preset: preset.value } });
  }, [track, preset.value, hasRivals.value]);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): unknown => key === 'Escape' && onClose();
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [onClose]);
  // The keys go back to driving, so that Space does not press the button again.
  const press =
    (action: () => unknown) =>
    ({ currentTarget }: { currentTarget: HTMLElement }): void => {
      currentTarget.blur();
      action();
    };
  const nextVehicle = (): void => {
    preset.value = (preset.value + 1) % HANDLING.presets.length;
  };
  const toggleRivals = (): void => {
    hasRivals.value = !hasRivals.value;
  };
  return (
    <main>
      <Drive source={race} onKeys={(keys) => race.setKeys(keys)} />
      <div class="row editor-pit">
        <Button look="small primary" icon="pencil" onClick={onClose}>
          Edit
        </Button>
        <Button look="small" icon="again" label="Restart" onClick={press(() => race.restart())} />
        <Button look="small" title="Next vehicle" onClick={press(nextVehicle)}>
          {HANDLING.presets[preset.value].name}
        </Button>
        <Button
          look="small"
          icon="people"
          label="Rivals"
          aria-pressed={hasRivals.value}
          onClick={press(toggleRivals)}
        />
      </div>
    </main>
  );
}
