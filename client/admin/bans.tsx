import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BanRow } from '#shared/protocol/admin.ts';
import { Button, Field, type Options, Select } from '../ui/parts/controls.tsx';
import { Dialog, Panel } from '../ui/parts/layout.tsx';
import { act, useAnswer } from './api.ts';
import { Problem, Table, withFields } from './parts.tsx';

const LENGTHS: Options<number | undefined> = [
  [1, 'An hour'],
  [24, 'A day'],
  [24 * 7, 'A week'],
  [undefined, 'Until lifted'],
];

interface Target {
  name?: string;
  playerId?: string;
  address?: string;
}

function BanForm({ name = '', playerId, address, onDone }: Target & { onDone: () => void }): VNode {
  const [kind, setKind] = useState<BanRow['kind']>(playerId ? 'player' : 'address');
  const [hours, setHours] = useState<number | undefined>(24);
  const kinds: Options<BanRow['kind']> = [
    ['player', 'This player, from any address'],
    ['address', 'Everyone at their address'],
  ];
  const ban = async (fields: Record<string, string>): Promise<void> => {
    onDone();
    const subject = kind === 'player' ? playerId : fields.address;
    await act(`${name || subject} is banned.`, 'POST', 'bans', { kind, subject, name, reason: fields.reason, hours });
  };
  return (
    <form class="stack" onSubmit={withFields(ban)}>
      {playerId && address && <Select label="Who" value={kind} options={kinds} onChange={setKind} />}
      {kind === 'address' && (
        <Field label="Address">
          <input name="address" defaultValue={address} required />
        </Field>
      )}
      <Select label="How long" value={hours} options={LENGTHS} onChange={setHours} />
      <Field label="Reason, which they are shown">
        <input name="reason" maxLength={200} />
      </Field>
      <Button look="danger" type="submit">
        Ban
      </Button>
    </form>
  );
}

export function BanButton(target: Target): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="small" onClick={() => setOpen(true)}>
        {target.name ? 'Ban' : 'Ban an address'}
      </Button>
      {isOpen && (
        <Dialog title={`Ban ${target.name ?? 'an address'}`} onClose={() => setOpen(false)}>
          <BanForm {...target} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

export function Bans(): VNode {
  const { answer, error } = useAnswer<BanRow[]>('admin/bans');
  return (
    <Panel title="Bans" actions={<BanButton />}>
      <Problem text={error} />
      <Table
        rows={answer}
        keyOf={({ id }) => id}
        empty="No one is banned."
        columns={{
          Name: ({ name }) => name,
          Banned: ({ kind, subject }) => `${kind} ${subject}`,
          Reason: ({ reason }) => reason,
          Until: ({ expiresAt }) => (expiresAt ? new Date(expiresAt).toLocaleString() : 'lifted'),
        }}
        actions={({ id }) => (
          <Button look="small" onClick={() => act('The ban is lifted.', 'DELETE', `bans/${id}`)}>
            Lift
          </Button>
        )}
      />
    </Panel>
  );
}
