import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatGap, formatTime } from '../ui/format.ts';
import { GhostRace, OWN_GHOST_NAME } from './ghost-race.ts';
import { parseGhostLink } from './links.ts';
import './ghost.css';

export interface Trial {
  trackHash: string;
  /** A preset's id. */
  vehicle: string;
  /** The `ghost` of a time trial's address. Without one, the ghost is the player's best lap. */
  link?: string;
}

async function summon(race: GhostRace, { trackHash, vehicle, link }: Trial): Promise<void> {
  const { fetchGhost, fetchOwnGhost } = await import('./load.ts');
  const lap = await (link ? fetchGhost(parseGhostLink(link), trackHash) : fetchOwnGhost(trackHash, vehicle));
  if (lap) race.offer(link ? lap : { ...lap, name: OWN_GHOST_NAME });
}

/** Without a trial there is no ghost. */
export function useGhost(trial: Trial | undefined): GhostRace {
  const { trackHash, vehicle = '', link } = trial ?? {};
  return useMemo(() => {
    const race = new GhostRace(Boolean(trackHash) && !link);
    if (trackHash) summon(race, { trackHash, vehicle, link }).catch((error) => race.fail(`No ghost. ${error.message}`));
    return race;
  }, [trackHash, vehicle, link]);
}

export function GhostGap({ ghost }: { ghost: GhostRace }): VNode | null {
  const [rival, gapMs, problem] = [ghost.rival.value, ghost.gapMs.value, ghost.problem.value];
  if (!rival) return problem ? <p class="ghost-gap muted">{problem}</p> : null;
  return (
    <p class="ghost-gap">
      <span class="label">Ghost</span>
      <bdi>{rival.name}</bdi>
      <span class="muted">{formatTime(rival.lapMs)}</span>
      {gapMs !== undefined && <strong class={gapMs > 0 ? 'bad' : 'good'}>{formatGap(gapMs, 2)}</strong>}
    </p>
  );
}
