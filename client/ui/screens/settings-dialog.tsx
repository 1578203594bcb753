import type { ComponentChildren, VNode } from 'preact';
import { device } from '../../input/device.ts';
import { Check } from '../parts/controls.tsx';
import { Dialog } from '../parts/layout.tsx';
import { preferences, setPreferences } from '../preferences.ts';
import { KeyBindings } from './key-bindings.tsx';

const VOLUMES = { masterVolume: 'Volume', musicVolume: 'Music', effectsVolume: 'Effects' } as const;
const SWITCHES = {
  turningCamera: 'Turn the camera with my vehicle',
  nameTags: 'Name tags',
  networkPanel: 'Network panel',
  serverOutlines: 'Outline where the server has each vehicle',
} as const;

const entries = Object.entries as <Name extends string>(names: Record<Name, string>) => [Name, string][];

export function SettingsDialog({ onClose, children }: { onClose: () => void; children?: ComponentChildren }): VNode {
  const chosen = preferences.value;
  const hasKeys = device.value !== 'touch';
  return (
    <Dialog title="Settings" class={hasKeys ? 'wide' : ''} onClose={onClose}>
      <div class="settings">
        <section>
          <h3>Sound</h3>
          {entries(VOLUMES).map(([name, label]) => (
            <label key={name} class="slider">
              {label}
              <input
                type="range"
                max={1}
                step={0.05}
                value={chosen[name]}
                onInput={({ currentTarget }) => setPreferences({ [name]: currentTarget.valueAsNumber })}
              />
            </label>
          ))}
          <Check label="Mute" value={chosen.muted} onChange={(muted) => setPreferences({ muted })} />
          <h3>View</h3>
          {entries(SWITCHES).map(([name, label]) => (
            <Check
              key={name}
              label={label}
              value={chosen[name]}
              onChange={(value) => setPreferences({ [name]: value })}
            />
          ))}
          {children}
        </section>
        {hasKeys && <KeyBindings />}
      </div>
    </Dialog>
  );
}
