import type { ComponentProps, VNode } from 'preact';
import { clipText } from '../format.ts';

type Props = Omit<ComponentProps<'input'>, 'type' | 'role' | 'list'> & {
  maxCharacters: number;
  onText?: (text: string) => void;
};

/** `maxlength` counts UTF-16 units, which would short-change emoji and many scripts. This counts as the server does. */
export function TextInput({ maxCharacters, onText, ...rest }: Props): VNode {
  const clip = (event: Event): void => {
    const input = event.currentTarget as HTMLInputElement;
    if ((event as InputEvent).isComposing) return;
    const clipped = clipText(input.value, maxCharacters);
    if (clipped !== input.value) input.value = clipped;
    onText?.(clipped);
  };
  return <input type="text" dir="auto" autocomplete="off" onInput={clip} onCompositionEnd={clip} {...rest} />;
}
