import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { clamp } from '#shared/math/scalar.ts';
import { type ClassChoice, MAX_LAPS, MAX_SERIES, type Settings, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { MAX_SEATS, type Mode } from '#shared/sim/world.ts';
import { bringTrack, type TrackSummary } from '../../net/api.ts';
import { plural } from '../format.ts';
import { CLASS_NAMES, MODE_NAMES, SKILL_NAMES } from '../names.ts';
import { Button, Check, type Options, Select } from '../parts/controls.tsx';
import { Dialog } from '../parts/layout.tsx';
import type { InRoom } from './room-screen.tsx';

/** The room's settings in a few words each, for everyone. */
export function RuleSummary({ session }: InRoom): VNode {
  const { settings, seriesRaces } = session.room.value;
  const { mode, laps, classes, weapons, contact, seats, bots, botSkill, series } = settings;
  const rules = [
    MODE_NAMES[mode],
    plural(laps, 'lap'),
    classes === 'mixed' ? 'Any vehicle' : `${CLASS_NAMES[classes]} only`,
    `Weapons ${weapons ? 'on' : 'off'}`,
    `Contact ${contact ? 'on' : 'off'}`,
    plural(seats, 'seat'),
    bots ? `Up to ${plural(bots, `${SKILL_NAMES[botSkill].toLowerCase()} bot`)}` : 'No bots',
    series > 1 && `Race ${(seriesRaces % series) + 1} of ${series}`,
  ];
  return (
    <ul class="row rule-summary" aria-label="Rules">
      {rules.map(
        (rule) =>
          rule && (
            <li key={rule} class="badge">
              {rule}
            </li>
          ),
      )}
    </ul>
  );
}

const numbers = (from: number, to: number): Options<number> =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, String(from + index)]);

function BringTrack({ onBrought }: { onBrought: (hash: string) => void }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState<{ checking?: boolean; error?: string }>({});
  const bring = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    setProgress({ checking: true });
    try {
      onBrought((await bringTrack(file)).hash);
      setProgress({});
    } catch (error) {
      setProgress({ error: (error as Error).message });
    }
    // The same file, mended, can then be chosen again.
    input.value = '';
  };
  return (
    <>
      <input ref={picker} type="file" hidden onChange={({ currentTarget }) => bring(currentTarget)} />
      <Button icon="upload" disabled={progress.checking} onClick={() => picker.current?.click()}>
        {progress.checking ? 'Checking…' : 'Bring a track file'}
      </Button>
      {progress.error && (
        <p class="bad" role="alert">
          {progress.error}
        </p>
      )}
    </>
  );
}

export function RulesDialog({
  session,
  tracks,
  onClose,
}: InRoom & { tracks: TrackSummary[]; onClose: () => void }): VNode {
  const { settings } = session.room.value;
  const change = (changed: Partial<Settings>): void => session.send({ type: 'settings', settings: changed });
  const setting = <Name extends keyof Settings>(
    name: Name,
  ): { value: Settings[Name]; onChange(value: Settings[Name]): void } => ({
    value: settings[name],
    onChange: (value) => change({ [name]: value }),
  });
  const trackOptions: Options<string> = [
    [TRACK_BY_VOTE, 'By vote'],
    ...tracks.map(({ hash, name }) => [hash, name] as const),
  ];
  return (
    <Dialog title="Room settings" class="rules" onClose={onClose}>
      <div class="line-form">
        <Select label="Track" options={trackOptions} {...setting('track')} />
        <BringTrack onBrought={(track) => change({ track })} />
      </div>
      <div class="rule-fields">
        <Select label="Mode" options={Object.entries(MODE_NAMES) as [Mode, string][]} {...setting('mode')} />
        <Select label="Laps" options={numbers(1, MAX_LAPS)} {...setting('laps')} />
        <Select label="Races in a series" options={numbers(1, MAX_SERIES)} {...setting('series')} />
        <Select
          label="Vehicles"
          options={Object.entries(CLASS_NAMES) as [ClassChoice, string][]}
          {...setting('classes')}
        />
        <Select label="Seats" options={numbers(1, MAX_SEATS)} {...setting('seats')} />
        <Select
          label="Bots"
          options={numbers(0, settings.seats - 1)}
          {...setting('bots')}
          value={clamp(settings.bots, 0, settings.seats - 1)}
        />
        <Select label="Bot skill" options={[...SKILL_NAMES.entries()]} {...setting('botSkill')} />
        <Check label="Weapons" {...setting('weapons')} />
        <Check label="Contact" {...setting('contact')} />
      </div>
      <Button look="primary" onClick={onClose}>
        Done
      </Button>
    </Dialog>
  );
}
