import type { ComponentChildren, VNode } from 'preact';
import { lengthText } from '#shared/track/length-text.ts';
import type { TrackSummary } from '../../net/api.ts';

type Props = {
  track: TrackSummary;
  chosen?: boolean;
  disabled?: boolean;
  onClick?: () => void;
  children?: ComponentChildren;
};

/** A track's shape in its theme's colours. `children` are badges. */
export function TrackCard({ track, chosen, disabled, onClick, children }: Props): VNode {
  const [startX, startY] = track.outline.slice(1).split(/[ ,]/);
  return (
    <button
      type="button"
      class="track-card"
      data-theme={track.theme}
      aria-pressed={chosen}
      title={track.description}
      {...{ disabled, onClick }}
    >
      <svg viewBox="-8 -8 116 116" aria-hidden="true">
        <path d={track.outline} class="verge" />
        <path d={track.outline} />
        <circle cx={startX} cy={startY} r="4.500" />
      </svg>
      <span class="caption">
        <bdi class="display">{track.name}</bdi>
        <small class="muted">{lengthText(track.lengthM)}</small>
      </span>
      <span class="badges">{children}</span>
    </button>
  );
}
