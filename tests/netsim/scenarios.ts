import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { LINKS, ROUTE_CHANGE_AT_MS } from './links.ts';
import { measureRace } from './measure.ts';

const TRACK_IDS = Object.keys(BUILTIN_TRACKS);

/** One race for each seed, each on the next track. */
export async function raceOver(linkName, seeds, options = {}) {
  const races = [];
  for (const seed of seeds) {
    const trackId = TRACK_IDS[seed % TRACK_IDS.length];
    races.push(await measureRace({ seed, trackId, link: LINKS[linkName], ...options }));
  }
  return {
    races,
    drivers: races.flatMap(({ drivers }) => drivers),
    sum: (figure) => races.reduce((sum, race) => sum + race[figure], 0),
    errors: (kind) => races.flatMap(({ errors }) => errors[kind]),
    ownCorrectionsM: races.flatMap(({ ownCorrectionsM }) => ownCorrectionsM),
  };
}

/** A clock has settled when an ordinary message is on time and waits less than a tick beyond the link's jitter. */
const unsettled = ({ link }, { marginMs }) => marginMs < 0 || marginMs > 25 + 2 * link.up.jitterMs;

/** The longest that any client's clock was off its margin after its route changed. */
export function settlingMs(drivers) {
  const offAtMs = drivers.flatMap((driver) =>
    driver.margins.filter((at) => unsettled(driver, at)).map(({ nowMs }) => nowMs),
  );
  return Math.max(ROUTE_CHANGE_AT_MS, ...offAtMs) - ROUTE_CHANGE_AT_MS;
}

/** The longest that any client's clock was off its margin after the end of a stall. */
export function recoveryMs(drivers) {
  const sinceStallMs = drivers.flatMap((driver) => {
    const { firstAtMs, lastsMs, everyMs } = driver.link.up.stall;
    return driver.margins
      .filter((at) => at.nowMs > firstAtMs && unsettled(driver, at))
      .map(({ nowMs }) => ((nowMs - firstAtMs) % everyMs) - lastsMs);
  });
  return Math.max(0, ...sinceStallMs);
}
