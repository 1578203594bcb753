import { signal } from '@preact/signals';

export type Device = 'keyboard' | 'touch' | 'gamepad';

/** What the player last used, which decides the controls and hints that are shown. */
export const device = signal<Device>(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');

export function watchDevice(): void {
  const use = (used: Device): void => {
    device.value = used;
  };
  addEventListener('pointerdown', ({ pointerType }) => use(pointerType === 'mouse' ? 'keyboard' : 'touch'), true);
  // A phone's own keyboard types, but has no physical keys.
  addEventListener('keydown', ({ code, target }) => code && !(target instanceof HTMLInputElement) && use('keyboard'));
}
