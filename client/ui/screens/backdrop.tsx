import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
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
  const [{ LocalRace }, { TrackCache }, tracks] = await Promise.all([
    import('../../view/local-race.ts'),
    import('#shared/netcode/track-cache.ts'),
    fetchTracks(),
  ]);
  const builtIn = tracks.filter((track) => track.builtIn);
  const track = await new TrackCache(BASE_URL).load(builtIn[Math.floor(Math.random() * builtIn.length)].hash);
  return new LocalRace({ track, bots: BOTS, repeat: true, seed: Date.now() % 2 ** 31 });
}

let botRace: RaceSource | undefined;

function BotRace(): VNode | undefined {
  const [race, setRace] = useState(botRace);
  useEffect(() => {
    // Without the server there is no scenery, and the menus say what is wrong.
    if (!botRace)
      startBotRace().then(
        (started) => setRace((botRace ??= started)),
        () => {},
      );
  }, []);
  return race && <RaceView source={race} nameTags={false} muted onError={reportFault} />;
}

/** Bots race behind the menus, unless the player has asked for less motion. */
export function Backdrop(): VNode {
  return (
    <div class="backdrop" aria-hidden="true">
      {!stillness.value && <BotRace />}
    </div>
  );
}
