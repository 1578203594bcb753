import { type ReadonlySignal, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { TrackCache } from '#shared/netcode/track-cache.ts';
import { fetchTracks } from '../../net/api.ts';
import type { RaceSource } from '../../view/source.ts';
import { reportFault } from '../fault.ts';
import { RaceView } from '../race-view.tsx';
import { BASE_URL } from '../routes.ts';

const BOTS = 8;
/** In the thick of the field. */
const FOLLOWED_SEAT = 5;
/** Where the title screen's menus leave a gap, in shares of the window. */
const SPOTLIGHTS = { wide: { x: 0.6, y: 0.42 }, short: { x: 0.68, y: 0.17 }, tall: { x: 0.5, y: 0.27 } };

function mediaSignal(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => {
    matches.value = list.matches;
  });
  return matches;
}

const stillness = mediaSignal('(prefers-reduced-motion: reduce)');
const isTall = mediaSignal('(orientation: portrait)');
const isShort = mediaSignal('(max-height: 600px)');

async function startBotRace(): Promise<RaceSource> {
  const [{ LocalRace }, tracks] = await Promise.all([import('../../view/local-race.ts'), fetchTracks()]);
  const builtIn = tracks.filter((track) => track.builtIn);
  const track = await new TrackCache(BASE_URL).load(builtIn[Math.floor(Math.random() * builtIn.length)].hash);
  return new LocalRace({ track, bots: BOTS, repeat: true, seed: Date.now() % 2 ** 31 });
}

/** It carries on from one menu to the next. */
const botRace = signal<RaceSource>();

function BotRace({ starts }: { starts: boolean }): VNode | undefined {
  useEffect(() => {
    const show = (race: RaceSource): void => {
      botRace.value ??= race;
    };
    // Without the server there is no scenery, and the menus say what is wrong.
    if (starts && !botRace.value) startBotRace().then(show, () => {});
  }, [starts]);
  const spotlight = SPOTLIGHTS[isTall.value ? 'tall' : isShort.value ? 'short' : 'wide'];
  return (
    botRace.value && (
      <RaceView
        source={botRace.value}
        followSeat={FOLLOWED_SEAT}
        spotlight={spotlight}
        nameTags={false}
        muted
        onError={reportFault}
      />
    )
  );
}

/** Bots race behind the menus, unless the player has asked for less motion. A page on its way into a race `starts` none. */
export function Backdrop({ starts }: { starts: boolean }): VNode {
  return (
    <div class="backdrop" aria-hidden="true">
      {!stillness.value && <BotRace starts={starts} />}
    </div>
  );
}
