import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

type ButtonProps = ComponentProps<'button'> & {
  /** Any of `primary`, `danger`, `quiet`, `small` and `large`. */
  look?: string;
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
};

export function Button({ look = '', icon, label, children, ...rest }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${look} ${children ? '' : 'square'}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="field">
      <span class="label">{label}</span>
      {children}
    </label>
  );
}

interface ValueProps<Value> {
  label: string;
  value: Value;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

export type Options<Value> = readonly (readonly [value: Value, text: string])[];

export function Select<Value>(props: ValueProps<Value> & { options: Options<Value> }): VNode {
  const { label, value, options, disabled, onChange } = props;
  return (
    <Field label={label}>
      <select
        value={options.findIndex(([option]) => option === value)}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Check({ label, value, disabled, onChange }: ValueProps<boolean>): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value} disabled={disabled} onChange={(e) => onChange(e.currentTarget.checked)} />
      {label}
    </label>
  );
}
