import type { VNode } from 'preact';
import type { TrackSummary } from '../../net/api.ts';
import { Dialog } from '../parts/layout.tsx';
import { TrackCard } from '../parts/track-card.tsx';
import { navigate, paths } from '../routes.ts';
import { useTracks } from '../use-tracks.ts';

/** Each starts a time trial. */
export function TrialTracks({ tracks }: { tracks: TrackSummary[] }): VNode {
  return (
    <div class="track-grid large">
      {tracks.map((track) => (
        <TrackCard
          key={track.hash}
          track={track}
          onClick={() => navigate(paths.timeTrial(track.hash), { replace: true })}
        />
      ))}
    </div>
  );
}

export function TimeTrialDialog({ onClose }: { onClose: () => void }): VNode {
  const { tracks, error } = useTracks();
  return (
    <Dialog title="Time trial" class="wide" onClose={onClose}>
      <p class={error ? 'bad' : 'muted'}>
        {error ?? 'Just you, the clock, and the ghost of your best lap. Choose a track.'}
      </p>
      <TrialTracks tracks={tracks} />
    </Dialog>
  );
}
