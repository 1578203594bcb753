import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ACTIONS, type Action, DEFAULT_BINDINGS, rebind } from '../../input/bindings.ts';
import { keyLabel } from '../../input/key-labels.ts';
import { ACTION_NAMES } from '../names.ts';
import { Button } from '../parts/controls.tsx';
import { preferences, setPreferences } from '../preferences.ts';

/** These work the menus and the chat. */
const RESERVED = /^(Escape|Enter|Meta.*|)$/;

function KeyButton({ action, slot }: { action: Action; slot: number }): VNode {
  const { bindings } = preferences.value;
  const [listening, setListening] = useState(false);
  const capture = (event: KeyboardEvent): void => {
    if (!listening || event.repeat || event.code === 'Tab') return;
    event.preventDefault();
    setListening(false);
    if (!RESERVED.test(event.code)) setPreferences({ bindings: rebind(bindings, action, slot, event.code) });
  };
  const shown = listening ? 'Press a key' : keyLabel(bindings[action][slot]) || 'None';
  return (
    <Button
      look={listening ? 'small primary' : 'small'}
      aria-label={`${ACTION_NAMES[action]}, key ${slot + 1}: ${shown}`}
      onClick={({ currentTarget }) => {
        // Safari does not focus a button that is clicked.
        currentTarget.focus();
        setListening(true);
      }}
      onKeyDown={capture}
      onBlur={() => setListening(false)}
    >
      {shown}
    </Button>
  );
}

export function KeyBindings(): VNode {
  return (
    <section class="stack">
      <div class="row spread">
        <h3>Keys</h3>
        <Button look="small quiet" icon="again" onClick={() => setPreferences({ bindings: DEFAULT_BINDINGS })}>
          Reset keys
        </Button>
      </div>
      <ul class="bindings">
        {ACTIONS.map((action) => (
          <li key={action}>
            {ACTION_NAMES[action]}
            <KeyButton action={action} slot={0} />
            <KeyButton action={action} slot={1} />
          </li>
        ))}
      </ul>
      <small class="muted">In a race, Enter opens the chat and Escape the menu.</small>
    </section>
  );
}
