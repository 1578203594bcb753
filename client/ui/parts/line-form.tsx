import type { ComponentChildren, VNode } from 'preact';
import { navigate, paths } from '../routes.ts';
import { Button, Field } from './controls.tsx';

interface Props {
  label: string;
  action: string;
  onSubmit: (text: string) => void;
  /** Its one input. */
  children: ComponentChildren;
}

export function LineForm({ label, action, onSubmit, children }: Props): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit(((event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement).value);
  };
  return (
    <form class="line-form" onSubmit={submit}>
      <Field label={label}>{children}</Field>
      <Button type="submit" look="primary">
        {action}
      </Button>
    </form>
  );
}

/** Takes a code in any case and spacing, or a whole link. */
export function CodeForm(): VNode {
  const join = (text: string): void =>
    navigate(paths.room(text.replace(/^.*\/room\/|[\s-]/gi, '').toUpperCase()), { replace: true });
  return (
    <LineForm label="Room code" action="Join" onSubmit={join}>
      <input class="code" required pattern=".*\w.*" autocapitalize="characters" autocomplete="off" spellcheck={false} />
    </LineForm>
  );
}
