import { signal } from '@preact/signals';
import type { Profile } from '#shared/protocol/messages.ts';
import { newPreferences, PREFERENCES_VERSION, type Preferences, restorePreferences } from './preference-format.ts';

const KEY = 'hairpin.preferences';

function readStored(): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
  } catch {
    return {};
  }
}

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;

export const preferences = signal(restorePreferences(readStored(), newPreferences({ reducedMotion })));

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.peek(), ...change };
  // What a later version of the game stored is not this one's to rewrite.
  if (Number(readStored().version) > PREFERENCES_VERSION) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: PREFERENCES_VERSION, ...preferences.peek() }));
  } catch {
    // With storage blocked or full, preferences last as long as the page.
  }
}

export function profile(): Profile {
  const { name, colour, vehicle } = preferences.value;
  return { name, colour, vehicle };
}

// Keeps a newcomer's random name, and follows changes made in another tab.
setPreferences({});
addEventListener('storage', ({ key }) => {
  if (key === KEY) preferences.value = restorePreferences(readStored(), preferences.peek());
});
