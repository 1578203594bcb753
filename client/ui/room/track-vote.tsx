import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { TRACK_BY_VOTE } from '#shared/protocol/settings.ts';
import { summarise } from '#shared/track/summary.ts';
import type { TrackSummary } from '../../net/api.ts';
import type { Session } from '../../net/session.ts';
import { plural } from '../format.ts';
import { TrackCard } from '../parts/track-card.tsx';
import { useTracks } from '../use-tracks.ts';
import type { InRoom } from './room-screen.tsx';

/** The server's tracks, and the one that the room's owner brought. */
export function useRoomTracks(session: Session): TrackSummary[] {
  const { track: hash } = session.room.value.settings;
  const { tracks: listed } = useTracks();
  const [brought, setBrought] = useState<TrackSummary>();
  const unlisted = hash !== TRACK_BY_VOTE && listed.length > 0 && listed.every((track) => track.hash !== hash);
  useEffect(() => {
    // If the server has forgotten it, the room goes back to a vote when the race is due.
    if (unlisted)
      session.connection.tracks.load(hash).then(
        (track) => setBrought(summarise(track)),
        () => {},
      );
  }, [hash, unlisted]);
  return [...listed, ...(brought ? [brought] : [])];
}

export function TrackVote({ session, tracks }: InRoom & { tracks: TrackSummary[] }): VNode | undefined {
  const { players, settings } = session.room.value;
  const fixed = tracks.find(({ hash }) => hash === settings.track);
  if (settings.track !== TRACK_BY_VOTE) {
    return (
      fixed && (
        <div class="fixed-track">
          <TrackCard track={fixed} disabled />
          <p class="muted">
            <bdi>{fixed.description}</bdi> The grid has room for {fixed.seats}.
          </p>
        </div>
      )
    );
  }
  return (
    <div class="track-grid">
      {tracks
        .filter(({ id }) => id)
        .map((track) => {
          const votes = players.filter(({ vote, spectating }) => vote === track.hash && !spectating).length;
          const chosen = session.me?.vote === track.hash;
          return (
            <TrackCard
              key={track.hash}
              {...{ track, chosen }}
              onClick={() => session.send({ type: 'vote', track: chosen ? '' : track.hash })}
            >
              {votes > 0 && <span class="badge">{plural(votes, 'vote')}</span>}
            </TrackCard>
          );
        })}
    </div>
  );
}
