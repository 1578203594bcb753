import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { cssColour } from '../format.ts';
import { paths } from '../routes.ts';
import { Button } from './controls.tsx';
import { Icon } from './icon.tsx';

interface FrameProps {
  title: string;
  /** Shown beside the title. */
  actions?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** A scrolling page, with the way back. */
export function Page({ title, actions, back = paths.title, children }: FrameProps & { back?: string }): VNode {
  return (
    <main class="page">
      <header>
        <a class="button square" href={back} aria-label="Back">
          <Icon name="back" />
        </a>
        <h1>{title}</h1>
        {actions}
      </header>
      {children}
    </main>
  );
}

export function Panel({ title, actions, class: extra = '', children }: FrameProps): VNode {
  return (
    <section class={`panel ${extra}`} aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Modal for as long as it is rendered. The class `wide` makes it so. */
export function Dialog({ title, class: extra = '', onClose, children }: FrameProps & { onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => document.activeElement === document.body && opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} class={`dialog ${extra}`} aria-labelledby={titleId} onClose={onClose}>
      <div class="stack">
        <div class="row spread">
          <h2 id={titleId}>{title}</h2>
          <Button look="quiet" icon="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** A name in any script, which cannot turn the text around it, beside its driver's colour. */
export function DriverName({ name, colour }: { name: string; colour: number }): VNode {
  return (
    <span class="driver">
      <i style={{ background: cssColour(colour) }} />
      <bdi>{name}</bdi>
    </span>
  );
}
