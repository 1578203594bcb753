import { CUE_KINDS } from '#client/view/cues.ts';
import { SceneBuilder } from '#client/view/scene.ts';
import { botKeys, createBot } from '#shared/bots/bot.ts';
import { copyWorld } from '#shared/sim/fields.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Key } from '#shared/sim/keys.ts';
import { TICK_MS } from '#shared/sim/time.ts';
import { Phase, Status } from '#shared/sim/world.ts';
import { builtinTrack, SimulatedRoom } from './room.ts';

export const CARS_AND_TANKS = ['swift', 'tank', 'comet', 'tank', 'midge', 'swift', 'tank', 'comet'];
const INTERPOLATION_DELAY_MS = 100;
/** No vehicle or shell further from our centre than this can touch us, in truth or in a guess a few metres out. */
const REACH_M = 9;
const FINAL_KEYS = Key.left | Key.down | Key.turretRight;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** Every world of the race as the server had it. */
class Truth {
  worlds = [];
  record = (world) => {
    this.firstTick = world.tick;
    this.worlds = [copyWorld(world)];
    return { tick: (next) => this.worlds.push(copyWorld(next)), finish() {} };
  };

  at(tick) {
    return this.worlds[tick - this.firstTick];
  }

  between(fromTick, toTick) {
    return this.worlds.slice(Math.max(0, fromTick - this.firstTick), toTick + 1 - this.firstTick);
  }

  keyChangesPerSecond() {
    const changed = this.worlds
      .slice(1)
      .flatMap(({ phase, vehicles }, index) =>
        vehicles.flatMap(({ status, keys }, seat) =>
          phase === Phase.racing && status === Status.racing ? [keys !== this.worlds[index].vehicles[seat].keys] : [],
        ),
      );
    return changed.filter(Boolean).length / ((changed.length * TICK_MS) / 1000);
  }

  /** Where a seat was at a time between ticks, unless it was respawning. */
  position(seat, timeMs) {
    const tick = Math.floor(timeMs / TICK_MS);
    const [from, to] = [this.at(tick)?.vehicles[seat], this.at(tick + 1)?.vehicles[seat]];
    if (!from || !to || from.respawns !== to.respawns) return undefined;
    const share = timeMs / TICK_MS - tick;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }
}

/** A player whose keys a bot presses, from the predicted world, and who notes all that it is shown. */
function addDriver(room, truth, { vehicle, link, framesPerSecond, seed }) {
  const player = room.join({ vehicle, ...link });
  const { client } = player;
  const seen = { player, link, views: [], corrections: [], cues: [], taps: [], margins: [], lateTicks: [] };
  Object.assign(seen, { backwardFrames: 0, unconfirmedLaps: 0 });
  const scenes = new SceneBuilder();
  let [bot, keys, lastTick, lastTimeMs, lastConfirmedTick] = [undefined, 0, 0, 0, 0];

  room.time.every(1000 / framesPerSecond, () => {
    const frame = player.frame();
    if (!frame || player.state.stage !== 'race') return;
    const { current, confirmed, track } = frame;
    const { timeMs, poses, cues } = scenes.build(frame, player.nowMs());
    if (timeMs < lastTimeMs) seen.backwardFrames++;
    lastTimeMs = timeMs;
    for (const cue of cues) {
      const [count, confirmedCount] = [current, truth.at(lastConfirmedTick)].map(
        (w) => w?.vehicles[cue.seat][cue.kind],
      );
      seen.cues.push({ ...cue, count, confirmedCount, tick: current.tick });
    }
    if (confirmed.tick !== lastConfirmedTick) {
      const own = frame.corrections.find(({ seat }) => seat === client.seat);
      const sizeM = own ? Math.hypot(own.xM, own.yM) : 0;
      seen.corrections.push({ moved: Boolean(own), sizeM, fromTick: lastConfirmedTick, toTick: current.tick });
      const real = truth.at(confirmed.tick).vehicles;
      const differs = ({ lapsDone, finishMs }, seat) =>
        lapsDone !== real[seat].lapsDone || finishMs !== real[seat].finishMs;
      if (confirmed.vehicles.some(differs)) seen.unconfirmedLaps++;
      lastConfirmedTick = confirmed.tick;
    }
    if (current.tick === lastTick) return;
    lastTick = current.tick;
    const { nowMs } = room.time;
    const marginMs = client.uplink.timeMs(player.nowMs()) - room.roomMs - link.up.delayMs(nowMs);
    if (current.phase === Phase.racing) {
      seen.margins.push({ nowMs, marginMs });
      const heardMs = room.roomMs - link.down.delayMs(nowMs);
      seen.views.push({
        tick: current.tick,
        timeMs,
        heardMs,
        poses,
        predicted: current.vehicles.map(({ x, y }) => ({ x, y })),
      });
    }
    bot ??= createBot(client.seat, 'hard', seed);
    keys = botKeys(bot, current, track);
    player.setKeys(keys);
  });

  // A car has no gun, so its bot never fires, and each of these briefest of taps can be told apart on the server.
  if (HANDLING.presets.find(({ id }) => id === vehicle).class === 'car') {
    room.time.every(2900, () => {
      if (player.state.stage !== 'race' || !bot) return;
      player.setKeys(keys | Key.fire);
      seen.taps.push(client.uplink.unacknowledged.at(-1).stamp);
      player.setKeys(keys);
    });
  }
  return seen;
}

/** Notes the ticks on which a driver's key changes reached the server too late. */
function watchLateKeys(room, drivers) {
  const receiveKeys = room.match.receiveKeys.bind(room.match);
  room.match.receiveKeys = (member, message, arrivedAtMs) => {
    const nextTick = (room.match.race?.world.tick ?? 0) + 1;
    if (message.stamp < nextTick && message.keys !== member.inbox.newestKeys) {
      drivers
        .find(({ player }) => player.member === member)
        .lateTicks.push({ stamp: message.stamp, nextTick, arrivedAtMs });
    }
    receiveKeys(member, message, arrivedAtMs);
  };
}

function rivalErrors(truth, { player, views }, errors) {
  for (const { tick, timeMs, heardMs, poses, predicted } of views) {
    truth.at(tick)?.vehicles.forEach((real, seat) => {
      if (seat === player.client.seat || real.status !== Status.racing) return;
      errors.predictedM.push(distance(predicted[seat], real));
      const [now, past] = [timeMs, heardMs - INTERPOLATION_DELAY_MS].map((ms) => truth.position(seat, ms));
      if (now) errors.drawnM.push(distance(poses[seat], now));
      if (now && past) errors.interpolatedM.push(distance(past, now));
    });
  }
}

/** Corrections of our own vehicle with no late key and nothing near enough to touch it. */
function unexplainedCorrections(truth, { player, corrections, lateTicks }) {
  const { seat } = player.client;
  const crowded = ({ vehicles, shells, contact, weapons, phase }) =>
    phase === Phase.over ||
    (contact && vehicles.some((other, at) => at !== seat && distance(other, vehicles[seat]) < REACH_M)) ||
    (weapons && shells.some((shell) => shell.owner !== seat && distance(shell, vehicles[seat]) < REACH_M));
  return corrections.filter(
    ({ moved, fromTick, toTick }) =>
      moved &&
      !lateTicks.some(({ stamp, nextTick }) => stamp <= toTick && nextTick >= fromTick) &&
      !truth.between(fromTick, toTick).some(crowded),
  ).length;
}

/** Effects that fired again though the server had borne them out or had not yet spoken, and those that never fired. */
function cueFaults(truth, { cues }) {
  const firedOn = new Map();
  let [repeated, missed] = [0, 0];
  for (const { seat, kind, count, confirmedCount, tick } of cues) {
    const id = `${seat} ${kind} ${count}`;
    if (firedOn.has(id) && (confirmedCount === count || tick - firedOn.get(id) < 20)) repeated++;
    firedOn.set(id, tick);
  }
  truth.worlds.slice(1, -40).forEach(({ vehicles, tick }, index) => {
    vehicles.forEach((vehicle, seat) => {
      for (const kind of CUE_KINDS) {
        if (
          vehicle[kind] === truth.worlds[index].vehicles[seat][kind] ||
          firedOn.has(`${seat} ${kind} ${vehicle[kind]}`)
        )
          continue;
        // Two of a kind that one patch reveals together are one cue.
        if (!cues.some((cue) => cue.seat === seat && cue.kind === kind && Math.abs(cue.tick - tick) < 40)) missed++;
      }
    });
  });
  return { repeated, missed };
}

/** Races bot-driven clients, each over `link(index)`, and gives the figures. The same seed gives the same figures. */
export async function measureRace({ seed, trackId, link, vehicles = CARS_AND_TANKS, framesPerSecond = 60, ...rest }) {
  const truth = new Truth();
  const settings = { laps: 3, bots: 0, seats: vehicles.length, ...rest.settings };
  const room = new SimulatedRoom({ seed, tracks: [builtinTrack(trackId)], settings, startRecording: truth.record });
  const drivers = vehicles.map((vehicle, index) =>
    addDriver(room, truth, { vehicle, link: link(index), framesPerSecond, seed }),
  );
  watchLateKeys(room, drivers);
  for (const { player } of drivers) player.command({ type: 'ready', ready: true });
  await room.time.runUntil(() => room.state.stage === 'results');
  await room.time.runFor(1000);
  for (const { player } of drivers) player.setKeys(FINAL_KEYS);
  await room.time.runFor(1000);

  const total = (of) => drivers.reduce((sum, driver) => sum + of(driver), 0);
  const errors = { predictedM: [], drawnM: [], interpolatedM: [] };
  for (const driver of drivers) rivalErrors(truth, driver, errors);
  const faults = drivers.map((driver) => cueFaults(truth, driver));
  const fired = (seat, stamp) => truth.between(stamp, stamp + 40).some((world) => world.vehicles[seat].keys & Key.fire);
  const lastTick = truth.worlds.at(-1).tick;
  return {
    drivers,
    errors,
    seconds: room.time.nowMs / 1000,
    finishers: [...room.state.results].filter(({ finishMs }) => finishMs > 0).length,
    keyChanges: total(({ player }) => player.client.uplink.keyChanges),
    /** Of the keys that the server applied to vehicles that were racing. */
    changesPerSecond: truth.keyChangesPerSecond(),
    lateKeys: total(({ lateTicks }) => lateTicks.length),
    bytesDown: total(({ player }) => player.bytesDown),
    keyframesChecked: total(({ player }) => player.client.confirmed.keyframesChecked),
    taps: total(({ taps }) => taps.length),
    cues: total(({ cues }) => cues.length),
    ownCorrectionsM: drivers.flatMap(({ corrections }) => corrections.map(({ sizeM }) => sizeM)),
    unexplainedCorrections: total((driver) => unexplainedCorrections(truth, driver)),
    /** All of these must be 0 on any link. */
    faults: {
      desyncs: total(({ player }) => player.client.confirmed.desyncs),
      lostTaps: total(
        ({ player, taps }) => taps.filter((at) => at < lastTick - 40 && !fired(player.client.seat, at)).length,
      ),
      lostFinalKeys: total(({ player }) => Number(player.member.keys !== FINAL_KEYS)),
      repeatedCues: faults.reduce((sum, { repeated }) => sum + repeated, 0),
      missedCues: faults.reduce((sum, { missed }) => sum + missed, 0),
      unconfirmedLaps: total(({ unconfirmedLaps }) => unconfirmedLaps),
      backwardFrames: total(({ backwardFrames }) => backwardFrames),
    },
  };
}
