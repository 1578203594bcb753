import type { VNode } from 'preact';
import type { AdminPlayer } from '#shared/protocol/admin.ts';
import { Button } from '../ui/parts/controls.tsx';
import { Dialog } from '../ui/parts/layout.tsx';
import { act, outcome, useAnswer } from './api.ts';
import { BanButton } from './bans.tsx';
import { Problem, Table } from './parts.tsx';

function statusOf({ connected, spectating }: AdminPlayer): string {
  if (!connected) return 'reconnecting';
  return spectating ? 'watching' : 'playing';
}

export function Players({ code, onClose }: { code: string; onClose: () => void }): VNode {
  const { answer, error } = useAnswer<AdminPlayer[]>(`admin/rooms/${code}/players`, 2000);
  return (
    <Dialog title={`Room ${code}`} class="wide" onClose={onClose}>
      <Problem text={error ?? (outcome.value?.ok ? undefined : outcome.value?.text)} />
      <Table
        rows={error ? [] : answer}
        keyOf={({ sessionId }) => sessionId}
        empty="No one is here."
        columns={{
          Name: ({ name }) => name,
          Address: ({ address }) => address,
          Status: statusOf,
          Ping: ({ pingMs }) => `${pingMs} ms`,
        }}
        actions={({ sessionId, name, playerId, address }) => (
          <>
            <Button
              look="small"
              onClick={() => act(`${name} is kicked.`, 'DELETE', `rooms/${code}/players/${sessionId}`)}
            >
              Kick
            </Button>
            <BanButton name={name} playerId={playerId} address={address} />
          </>
        )}
      />
    </Dialog>
  );
}
