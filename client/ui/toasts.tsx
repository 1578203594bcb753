import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { playSound } from '../audio/sounds.ts';
import { Icon } from './parts/icon.tsx';

const SHOWN_MS = 5000;

const toast = signal<{ text: string } | undefined>(undefined);

/** Says for a few seconds why something was not done. */
export function showRefusal(text: string): void {
  const shown = { text };
  toast.value = shown;
  playSound('error');
  setTimeout(() => {
    if (toast.value === shown) toast.value = undefined;
  }, SHOWN_MS);
}

export function Toast(): VNode | undefined {
  const element = useRef<HTMLParagraphElement>(null);
  // As a popover, it shows above any dialog.
  useEffect(() => void element.current?.togglePopover?.(true), [toast.value]);
  return (
    toast.value && (
      <p ref={element} popover="manual" class="toast" role="alert">
        <Icon name="warning" /> {toast.value.text}
      </p>
    )
  );
}
