import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { TrackCache } from '#shared/netcode/track-cache.ts';
import { fetchTracks } from '../../net/api.ts';
import type { RaceSource } from '../../view/source.ts';
import { reportFault } from '../fault.ts';
import { RaceView } from '../race-view.tsx';
import { BASE_URL } from '../routes.ts';

const BOTS = 8;
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const stillness = signal(reducedMotion.matches);
reducedMotion.addEventListener('change', ({ matches }) => {
  stillness.value = matches;
});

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
  return botRace.value && <RaceView source={botRace.value} nameTags={false} muted onError={reportFault} />;
}

/** Bots race behind the menus, unless the player has asked for less motion. A page on its way into a race `starts` none. */
export function Backdrop({ starts }: { starts: boolean }): VNode {
  return (
    <div class="backdrop" aria-hidden="true">
      {!stillness.value && <BotRace starts={starts} />}
    </div>
  );
}
