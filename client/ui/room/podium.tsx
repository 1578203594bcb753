import type { VNode } from 'preact';
import type { Session } from '../../net/session.ts';
import type { Entrant } from '../../view/source.ts';
import { formatTime, ordinalSuffix } from '../format.ts';
import { DriverName } from '../parts/layout.tsx';
import { Portrait } from '../parts/portrait.tsx';
import { presetAt, seriesPlace } from './result-tables.tsx';
import type { InRoom } from './room-screen.tsx';

export interface SeriesView extends InRoom {
  showsSeries: boolean;
}

interface Outcome {
  label: string | undefined;
  headline: string;
  /** The best first. A `seat` is in the last race. */
  ranked: (Entrant & { place: number; seat: number })[];
}

const ordinal = (place: number): string => `${place}${ordinalSuffix(place)}`;

function raceHeadline({ room, me }: Session): string {
  const { results } = room.value;
  const place = results.findIndex(({ seat }) => seat === me?.seat) + 1;
  const own = results[place - 1];
  if (!own) return 'Race over';
  if (!own.finishMs) return 'Did not finish';
  if (results.length === 1) return `Best lap ${formatTime(own.bestLapMs)}`;
  return place === 1 ? 'You win!' : `You finished ${ordinal(place)}`;
}

function raceOutcome(session: Session): Outcome {
  const { results, entrants, trackHash } = session.room.value;
  return {
    label: session.connection.tracks.peek(trackHash)?.file.name,
    headline: raceHeadline(session),
    ranked: results
      .filter(({ finishMs }) => finishMs > 0)
      .map(({ seat }, index) => ({ ...entrants[seat], seat, place: index + 1 })),
  };
}

function seriesOutcome({ room, me }: Session): Outcome {
  const { series, seriesRaces, settings, entrants } = room.value;
  const ranked = series
    .filter(({ points }) => points > 0)
    .map((row) => ({
      ...row,
      place: seriesPlace(series, row),
      seat: entrants.findIndex(({ playerId, name }) => (playerId || name) === row.id),
    }));
  const place = ranked.find(({ id }) => id === me?.id)?.place;
  const isOver = seriesRaces >= settings.series;
  const unplaced = isOver ? 'Series over' : 'Points table';
  const headline = !place ? unplaced : isOver && place === 1 ? 'You are champion!' : `${ordinal(place)} overall`;
  return { label: `After ${seriesRaces} of ${settings.series} races`, headline, ranked };
}

/** How the player did, and the best three, in the last race or in the series. */
export function Podium({ session, showsSeries }: SeriesView): VNode {
  const { label, headline, ranked } = (showsSeries ? seriesOutcome : raceOutcome)(session);
  return (
    <>
      <header>
        <p class="label">
          <bdi>{label}</bdi>
        </p>
        <h1>{headline}</h1>
      </header>
      <ol class="podium" aria-label="Podium">
        {ranked.slice(0, 3).map(({ name, colour, seat, place }, index) => (
          <li key={index}>
            <Portrait preset={presetAt(session, seat)} colour={colour} />
            <div>
              <b class="display">{place}</b>
              <DriverName name={name} colour={colour} />
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
