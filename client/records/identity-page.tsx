import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../ui/parts/controls.tsx';
import { CopyField } from '../ui/parts/copy-field.tsx';
import { Dialog, Panel } from '../ui/parts/layout.tsx';
import { LineForm } from '../ui/parts/line-form.tsx';
import { QrCode } from '../ui/room/invite-dialog.tsx';
import { BASE_URL, navigate } from '../ui/routes.ts';
import { formatIdentity, getIdentity, parseIdentity, setIdentity } from './identity.ts';
import { links } from './links.ts';
import { RecordsPage } from './parts.tsx';

function OwnKey(): VNode {
  // Hidden until asked for, since a screen may be shared or streamed.
  const [shown, setShown] = useState(false);
  const key = formatIdentity(getIdentity());
  return (
    <Panel title="Your key">
      <p class="muted">
        There are no accounts: this key is what makes your records yours. Scan or type it on another device to race
        there as you, and keep a copy in case this browser is cleared. Anyone who has it can do the same.
      </p>
      {shown ? (
        <div class="stack own-key">
          <QrCode text={`${BASE_URL}${links.identity}/${key}`} />
          <CopyField label="Your key" text={key} />
        </div>
      ) : (
        <div>
          <Button look="primary" icon="eye" onClick={() => setShown(true)}>
            Show my key
          </Button>
        </div>
      )}
    </Panel>
  );
}

/** Even a link must be confirmed: otherwise anyone could send one, and part a player from their records. */
function Confirm({ identity, onClose }: { identity: string; onClose: () => void }): VNode {
  const adopt = (): void => {
    setIdentity(identity);
    navigate(links.records, { replace: true });
  };
  return (
    <Dialog title="Switch to this key?" onClose={onClose}>
      <p>
        This browser will race as the key that ends in <b>{identity.slice(-4)}</b>, and show its records. Switch only if
        that key is yours.
      </p>
      <p class="muted">Any records that you set here stay with your present key. To get back to them, copy it first:</p>
      <CopyField label="Your present key" text={formatIdentity(getIdentity())} />
      <div class="row">
        <Button look="danger" onClick={adopt}>
          Switch
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </Dialog>
  );
}

/** `offered` is the key in a link from another device. */
export function IdentityPage({ offered }: { offered?: string }): VNode {
  const [typed, setTyped] = useState(offered);
  const identity = typed === undefined ? undefined : parseIdentity(typed);
  const isOwn = identity === getIdentity();
  // A secret must not stay in the address bar.
  useEffect(() => history.replaceState(null, '', links.identity), []);
  return (
    <RecordsPage title="Another device" back={links.records}>
      <div class="records-pair">
        <OwnKey />
        <Panel title="Use a key here">
          <p class="muted">Enter the key from your other device to bring its records to this one.</p>
          <LineForm label="Key" action="Use it" onSubmit={setTyped}>
            <input required autocapitalize="characters" autocomplete="off" spellcheck={false} />
          </LineForm>
          <p class="warn" role="alert">
            {isOwn && 'This browser already has that key.'}
            {typed !== undefined && !identity && 'That is not a key. A key has 24 letters and digits: check each one.'}
          </p>
        </Panel>
      </div>
      {identity && !isOwn && <Confirm identity={identity} onClose={() => setTyped(undefined)} />}
    </RecordsPage>
  );
}
