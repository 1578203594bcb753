import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '#shared/math/scalar.ts';
import { Field, type Options } from '../ui/parts/controls.tsx';
import { draft } from './session.ts';

interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  onChange: (value: number) => void;
}

export function choices<Value extends string>(values: readonly Value[]): Options<Value> {
  return values.map((value) => [value, value[0].toUpperCase() + value.slice(1)]);
}

/** Takes effect when typing ends, since the first digit of "12" is out of range. */
export function NumberField({ label, value, min, max, onChange }: NumberProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  // Set only when the value changes, so that a redraw does not wipe what is being typed.
  useLayoutEffect(() => {
    if (field.current) field.current.value = String(value);
  }, [value]);
  const commit = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const typed = Number.isFinite(input.valueAsNumber) ? clamp(input.valueAsNumber, min, max) : value;
    input.value = String(typed);
    if (typed !== value) onChange(typed);
  };
  return (
    <Field label={label}>
      <input ref={field} type="number" min={min} max={max} step="any" onChange={commit} />
    </Field>
  );
}

/** One slide is one step of undo, if `onChange` names a gesture. */
export function Slider({ label, value, min, max, step = 0.5, onChange }: NumberProps): VNode {
  return (
    <Field label={label}>
      <input
        type="range"
        value={value}
        min={min}
        max={max}
        step={step}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        onChange={() => draft.endGesture()}
      />
    </Field>
  );
}
