import type { VNode } from 'preact';
import { NO_SEAT } from '#shared/protocol/state.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import type { Player } from '../../net/room-snapshot.ts';
import { Button } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { DriverName } from '../parts/layout.tsx';
import type { InRoom } from './room-screen.tsx';

function statusOf({ connected, spectating, ready, seat }: Player, racing: boolean): string {
  if (!connected) return 'Away';
  if (spectating) return 'Watching';
  if (racing) return seat === NO_SEAT ? 'Waiting' : 'Racing';
  return ready ? 'Ready' : 'Not ready';
}

export function PlayerList({ session }: InRoom): VNode {
  const { players, ownerId, stage, settings } = session.room.value;
  const { me } = session;
  const allowed = HANDLING.presets.filter((preset) => [preset.class, 'mixed'].includes(settings.classes));
  // The player's own row comes first, so that a crowd never buries it.
  const rows = players.toSorted((a, b) => Number(b === me) - Number(a === me));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ul class="players" aria-label="Players" tabIndex={0}>
      {rows.map((player) => {
        const { id, name, colour, vehicle, pingMs } = player;
        const isMe = player === me;
        const status = statusOf(player, stage === 'race');
        return (
          <li key={id} aria-current={isMe}>
            <div class="grow">
              <DriverName name={name} colour={colour} />
              <small class="muted">
                {(allowed.find((preset) => preset.id === vehicle) ?? allowed[0]).name}
                {pingMs > 0 && ` · ${pingMs} ms`}
              </small>
            </div>
            {id === ownerId && (
              <span class="owner" role="img" aria-label="Owner" title="Owner">
                <Icon name="crown" />
              </span>
            )}
            <span class="badge" data-status={status}>
              {status}
            </span>
            {session.isOwner && !isMe && (
              <Button
                look="small quiet"
                icon="close"
                label={`Kick ${name}`}
                onClick={() => session.send({ type: 'kick', playerId: id })}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
