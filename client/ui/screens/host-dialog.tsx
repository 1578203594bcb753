import type { VNode } from 'preact';
import { MAX_PASSWORD_CHARACTERS, TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { Button, Field } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { Dialog } from '../parts/layout.tsx';
import type { Entry } from '../room/use-visit.ts';
import { navigate, paths } from '../routes.ts';

const KINDS = [
  ['private', 'lock', 'Private', 'Only for those who have the link. Off the leaderboards.'],
  ['public', 'people', 'Public', 'Listed for everyone on this server.'],
] as const;

export function HostDialog({ trackHash, onClose }: { trackHash: string | undefined; onClose: () => void }): VNode {
  const create = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const state: Entry = {
      create: { kind: form.get('kind') as 'public' | 'private', settings: { track: trackHash || TRACK_BY_VOTE } },
      password: (form.get('password') as string) || undefined,
    };
    navigate(paths.newRoom, { replace: true, state });
  };
  return (
    <Dialog title="Host a room" onClose={onClose}>
      <form class="stack" onSubmit={create}>
        <fieldset class="choices" aria-label="Who can find it">
          {KINDS.map(([kind, icon, name, description]) => (
            <label key={kind}>
              <input type="radio" name="kind" value={kind} defaultChecked={kind === 'private'} />
              <b class="display">
                <Icon name={icon} /> {name}
              </b>
              <small class="muted">{description}</small>
            </label>
          ))}
        </fieldset>
        <Field label="Password (optional)">
          <input
            name="password"
            maxLength={MAX_PASSWORD_CHARACTERS}
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
          />
        </Field>
        <Button type="submit" look="primary large" autofocus>
          Create room
        </Button>
      </form>
    </Dialog>
  );
}
