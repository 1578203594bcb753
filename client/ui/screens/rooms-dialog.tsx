import type { VNode } from 'preact';
import type { RoomListing } from '#shared/protocol/messages.ts';
import { fetchRooms } from '../../net/api.ts';
import { Icon } from '../parts/icon.tsx';
import { Dialog } from '../parts/layout.tsx';
import { CodeForm } from '../parts/line-form.tsx';
import { paths } from '../routes.ts';
import { useLoad } from '../use-load.ts';

const REFRESH_MS = 2000;

function RoomRow({ code, kind, ownerName, trackName, stage, players, seats, hasPassword }: RoomListing): VNode {
  const racing = stage === 'race';
  return (
    <li>
      <div class="grow">
        <p class="room-name">
          {kind === 'quick' ? 'Quick race' : <bdi>{ownerName}</bdi>}
          {kind !== 'quick' && '’s room'}
        </p>
        <small class="muted">
          {racing ? (
            <>
              Racing on <bdi>{trackName}</bdi>
            </>
          ) : (
            'Between races'
          )}
        </small>
      </div>
      {hasPassword && (
        <span class="muted" role="img" aria-label="Has a password">
          <Icon name="lock" />
        </span>
      )}
      <span class="number">
        <Icon name="people" /> {players}/{seats}
      </span>
      <a class="button" href={paths.room(code)}>
        {racing ? 'Watch' : 'Join'}
      </a>
    </li>
  );
}

export function RoomsDialog({ onClose }: { onClose: () => void }): VNode {
  const { value: rooms, error } = useLoad(fetchRooms, { refreshMs: REFRESH_MS });
  return (
    <Dialog title="Join a room" class="rooms" onClose={onClose}>
      <CodeForm />
      <h3>Public rooms</h3>
      {rooms?.length && !error ? (
        <ul class="room-list">
          {rooms.map((room) => (
            <RoomRow key={room.code} {...room} />
          ))}
        </ul>
      ) : (
        <div class="empty">
          <p class={error ? 'bad' : 'muted'}>
            {error ?? (rooms ? 'No public room is open right now.' : 'Looking for rooms…')}
          </p>
          <a class="button" href={paths.host()}>
            <Icon name="plus" /> Host one
          </a>
        </div>
      )}
    </Dialog>
  );
}
