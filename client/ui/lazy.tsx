import { signal } from '@preact/signals';
import type { ComponentType, FunctionComponent } from 'preact';
import { reportFault } from './fault.ts';

/** A component whose code is fetched when it is first shown, or earlier through `preload`. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): FunctionComponent<Props> & { preload(): void } {
  const loaded = signal<{ default: ComponentType<Props> }>();
  let asked = false;
  const preload = (): void => {
    if (asked) return;
    asked = true;
    load().then((module) => {
      loaded.value = module;
    }, reportFault);
  };
  const Lazy: FunctionComponent<Props> = (props) => {
    preload();
    const Loaded = loaded.value?.default;
    return Loaded ? <Loaded {...props} /> : <p class="loading display">Loading</p>;
  };
  return Object.assign(Lazy, { preload });
}
