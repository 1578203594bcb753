import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Status } from '#shared/sim/world.ts';
import type { RaceSource } from '../../view/source.ts';
import { Button, Select } from '../parts/controls.tsx';
import type { Reading } from './reading.ts';

interface Props {
  reading: Reading;
  source: RaceSource;
  onFollow: (seat: number) => void;
}

export function FollowBar({ reading: { order, seat }, source: { entrants }, onFollow }: Props): VNode {
  const onTrack = order.filter(({ status }) => status === Status.racing || status === Status.finished);
  // By seat, not by place: places change under the finger, and some vehicles would never come up.
  const seats = onTrack.map((standing) => standing.seat).sort((a, b) => a - b);
  const step = (steps: number): void => onFollow(seats.at((seats.indexOf(seat) + steps) % seats.length) ?? seat);
  // Drawn again only when it changes, since that would disturb an open list.
  return useMemo(
    () => (
      <div class="follow-bar">
        <Button icon="back" label="Follow the previous driver" onClick={() => step(-1)} />
        <Select
          label="Watching"
          value={seat}
          options={seats.map((each) => [each, entrants[each]?.name])}
          onChange={onFollow}
        />
        <Button icon="next" label="Follow the next driver" onClick={() => step(1)} />
      </div>
    ),
    [seats.join(), seat, entrants, onFollow],
  );
}
