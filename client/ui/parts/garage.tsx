import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { type ClassChoice, MAX_NAME_CHARACTERS } from '#shared/protocol/settings.ts';
import { HANDLING, type Preset } from '#shared/sim/handling.ts';
import { topSpeed } from '#shared/sim/readouts.ts';
import { cssColour } from '../format.ts';
import { COLOURS, isName } from '../preference-format.ts';
import { preferences, setPreferences } from '../preferences.ts';
import { Button } from './controls.tsx';
import { Portrait } from './portrait.tsx';
import { TextInput } from './text-input.tsx';

const { presets, surfaces } = HANDLING;

/** Each from 0 to 1. */
const RATINGS: Record<string, (preset: Preset) => number> = {
  Speed: (preset) => (topSpeed(preset) / Math.max(...presets.map(topSpeed))) ** 2,
  Turning: (preset) =>
    preset.class === 'runner' ? 1 : (preset.class === 'car' ? preset.maxTurn : preset.turnRate) ** 2 / 10,
  'Off road': (preset) =>
    preset.class === 'car' ? surfaces.grass.drive / surfaces.grass.drag : surfaces.grass[preset.class],
  Weight: (preset) => Math.sqrt(preset.mass / Math.max(...presets.map(({ mass }) => mass))),
};

function VehiclePicker({ classes }: { classes: ClassChoice }): VNode {
  const { vehicle, colour } = preferences.value;
  const allowed = presets.filter((preset) => classes === 'mixed' || preset.class === classes);
  const chosen = allowed.find(({ id }) => id === vehicle) ?? allowed[0];
  const step = (steps: number): void =>
    setPreferences({ vehicle: allowed.at((allowed.indexOf(chosen) + steps) % allowed.length)?.id });
  return (
    <div class="vehicle-picker">
      <div class="showroom">
        <Button icon="back" label="Previous vehicle" disabled={allowed.length < 2} onClick={() => step(-1)} />
        <Portrait preset={presets.indexOf(chosen)} colour={colour} />
        <Button icon="next" label="Next vehicle" disabled={allowed.length < 2} onClick={() => step(1)} />
      </div>
      <p class="vehicle-name" aria-live="polite">
        <b class="display" data-testid="vehicle">
          {chosen.name}
        </b>{' '}
        <span class="muted">{chosen.description}</span>
      </p>
      <div class="ratings">
        {Object.entries(RATINGS).map(([name, rate]) => (
          <label key={name} class="label">
            {name}
            <progress value={rate(chosen)} />
          </label>
        ))}
      </div>
    </div>
  );
}

function NameInput(): VNode {
  const { name } = preferences.value;
  const field = useRef<HTMLLabelElement>(null);
  // What is being typed may be no name yet, so the field is only set from the preference when it is left.
  const show = (): void => {
    const input = field.current?.control as HTMLInputElement;
    if (input !== document.activeElement) input.value = preferences.peek().name;
  };
  useEffect(show, [name]);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: TextInput is the control
    <label ref={field} class="name-field">
      <span class="label">Name</span>
      <TextInput
        maxCharacters={MAX_NAME_CHARACTERS}
        spellcheck={false}
        enterkeyhint="done"
        onBlur={show}
        onText={(text) => isName(text) && setPreferences({ name: text.trim() })}
      />
    </label>
  );
}

/** Name, colour and vehicle, which are remembered. */
export function Garage({ classes = 'mixed' }: { classes?: ClassChoice }): VNode {
  return (
    <section class="panel garage" aria-label="Your driver">
      <VehiclePicker classes={classes} />
      <fieldset class="swatches" aria-label="Colour">
        {Object.entries(COLOURS).map(([name, colour]) => (
          <input
            key={name}
            type="radio"
            name="colour"
            aria-label={name}
            checked={colour === preferences.value.colour}
            style={{ backgroundColor: cssColour(colour) }}
            onChange={() => setPreferences({ colour })}
          />
        ))}
      </fieldset>
      <NameInput />
    </section>
  );
}
