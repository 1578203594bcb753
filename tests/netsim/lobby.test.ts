import { expect, test } from 'vitest';
import { HANDLING } from '#shared/sim/handling.ts';
import { Status } from '#shared/sim/world.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { drive, startRace, untilGreen, untilResults, vehicleOf } from './driving.ts';
import { builtinTrack, SimulatedRoom } from './room.ts';

const ready = { type: 'ready', ready: true };
const seatOf = ({ member }) => member.player.seat;

function roomWith(count, options = {}) {
  const room = new SimulatedRoom({ ...options, settings: { laps: 1, bots: 0, ...options.settings } });
  return [room, ...Array.from({ length: count }, () => room.join())];
}

test('a quick race starts at once, and bots give way to people until just before the green light', async () => {
  const [room, first] = roomWith(1, { kind: 'quick', settings: { bots: 7 } });
  await room.time.runFor(200);
  expect([room.state.stage, seatOf(first), room.match.freeSeats]).toEqual(['race', 7, 7]);
  await room.time.runFor(3000);
  const second = room.join({ vehicle: 'tank' });
  await untilGreen(room);
  expect(HANDLING.presets[vehicleOf(room, second).preset].id).toBe('tank');
  expect(first.state.entrants[6].playerId).toBe(second.id);
  expect([room.match.freeSeats, seatOf(room.join())]).toEqual([0, -1]);
  expect(first.client.confirmed.desyncs + second.client.confirmed.desyncs).toBe(0);
});

test('a quick room races on by itself, with its late joiners and without its idlers', async () => {
  const [room, driver, idler] = roomWith(2, { kind: 'quick' });
  drive(room, driver);
  await room.time.runFor(10_000);
  const late = room.join();
  await untilResults(room);
  await room.time.runUntil(() => room.state.stage === 'race', 16_000);
  expect([driver, late, idler].map((player) => seatOf(player) >= 0)).toEqual([true, true, false]);
  expect(idler.member.player.spectating).toBe(true);
});

test('ready players start by the deadline, and an idle owner hands the room on', async () => {
  const [room, owner, guest] = roomWith(2);
  guest.command(ready);
  await room.time.runFor(29_000);
  expect(room.state.stage).toBe('lobby');
  await room.time.runFor(2000);
  expect([room.state.stage, seatOf(owner), seatOf(guest), room.state.ownerId]).toEqual(['race', -1, 0, guest.id]);
});

test('ownership passes on in every stage, and outlasts a reload', async () => {
  const [room, a, b, c, d] = roomWith(4);
  a.drop();
  await room.time.runFor(3000);
  expect(room.state.ownerId).toBe(a.id);
  await room.time.runFor(8000);
  expect(room.state.ownerId).toBe(b.id);
  drive(room, c);
  drive(room, d);
  await startRace(room, [b, c, d]);
  b.leave();
  expect(room.state.ownerId).toBe(c.id);
  await untilResults(room);
  c.leave();
  expect(room.state.ownerId).toBe(d.id);
});

test('only the owner sets up, starts and kicks, and cannot cut short the race of others', async () => {
  const [room, owner, guest] = roomWith(2);
  const commands = [{ type: 'settings', settings: { laps: 7, classes: 'runner' } }, { type: 'start' }];
  for (const command of [...commands, { type: 'kick', playerId: owner.id }]) {
    expect(() => guest.command(command)).toThrow('owner');
  }
  for (const command of commands) owner.command(command);
  await room.time.runFor(200);
  expect(room.match.race.world.laps).toBe(7);
  expect(HANDLING.presets[vehicleOf(room, guest).preset].class).toBe('runner');
  expect(() => owner.command({ type: 'start' })).toThrow('still racing');
  owner.command({ type: 'kick', playerId: guest.id });
  expect(room.kicked).toEqual([guest.id]);
});

test('the vote picks the track, and a track that is gone gives way to the vote', async () => {
  const tracks = Object.keys(BUILTIN_TRACKS).slice(0, 3).map(builtinTrack);
  const [room, ...players] = roomWith(3, { tracks, settings: { track: 'abcdef' } });
  for (const [index, player] of players.entries()) player.command({ type: 'vote', track: tracks[index ? 2 : 0].hash });
  await startRace(room, players);
  expect([room.state.trackHash, room.state.settings.track]).toEqual([tracks[2].hash, '']);
});

test('without votes, every track is raced before any comes again', async () => {
  const tracks = Object.keys(BUILTIN_TRACKS).map(builtinTrack);
  const [room, owner] = roomWith(1, { tracks });
  const raced = [];
  for (let race = 0; race < 2 * tracks.length; race++) {
    owner.command({ type: 'start' });
    await room.time.runFor(1500);
    raced.push(room.state.trackHash);
  }
  expect(new Set(raced.slice(0, tracks.length)).size).toBe(tracks.length);
  expect(raced.slice(tracks.length)).toEqual(raced.slice(0, tracks.length));
});

test('a series adds up points and then starts afresh, and those who sat out race next', async () => {
  const [room, ...players] = roomWith(3, { settings: { series: 2, seats: 2 } });
  for (const player of players) drive(room, player);
  const totals = [];
  for (let race = 0; race < 3; race++) {
    const benched = players.find((player) => race > 0 && seatOf(player) < 0);
    await startRace(room, players);
    if (benched) expect(seatOf(benched)).toBeGreaterThanOrEqual(0);
    await untilResults(room);
    await room.time.runFor(100);
    totals.push([...players[0].state.series.values()].reduce((sum, { points }) => sum + points, 0));
    expect(players[0].state.results.toJSON()).toEqual(room.state.results.toJSON());
  }
  expect(totals).toEqual([43, 86, 43]);
  expect(players.map(({ client }) => client.confirmed.desyncs)).toEqual([0, 0, 0]);
});

test('a spectator follows a race to its results after everyone has left it', async () => {
  const [room, racer] = roomWith(1, { settings: { bots: 1 } });
  const spectator = room.join({ spectate: true });
  await startRace(room, [racer]);
  await untilGreen(room);
  racer.leave();
  await untilResults(room);
  await room.time.runFor(20_000);
  expect(spectator.frame().confirmed.vehicles.map(({ status }) => status)).toEqual([Status.finished, Status.left]);
  expect([spectator.state.stage, spectator.client.confirmed.desyncs]).toEqual(['lobby', 0]);
});

test('a time trial starts by itself, starts over on demand, and records both runs', async () => {
  const finished = [];
  const startRecording = (_world, _track, kind) => ({ tick() {}, finish: () => finished.push(kind) });
  const [room, player] = roomWith(1, { kind: 'solo', startRecording, settings: { bots: 5 } });
  await room.time.runFor(6000);
  player.command({ type: 'start' });
  await room.time.runFor(2500);
  expect(player.state).toMatchObject({ raceNumber: 2, stage: 'race' });
  expect([player.frame().current.vehicles.length, player.client.confirmed.desyncs]).toEqual([1, 0]);
  room.match.dispose();
  expect(finished).toEqual(['solo', 'solo']);
});

test('a room is never left without an owner, or with an idle one', async () => {
  const [room, owner, guest] = roomWith(2, { settings: { laps: 50, bots: 1 } });
  guest.drop();
  owner.leave();
  guest.resume();
  await startRace(room, [guest]);
  await room.time.runUntil(() => guest.member.player.spectating);
  expect(room.state.ownerId).toBe(guest.id);
  const newcomer = room.join();
  await room.time.runFor(600);
  expect(room.state.ownerId).toBe(newcomer.id);
});

test('no one waits for bots to drive out a race, and an idler who says ready races again', async () => {
  const [room, idler] = roomWith(1, { settings: { laps: 50, bots: 1 } });
  await startRace(room, [idler]);
  await room.time.runUntil(() => idler.member.player.spectating);
  idler.command(ready);
  await room.time.runUntil(() => room.state.raceNumber === 2, 1000);
  expect(seatOf(idler)).toBe(1);
});

test('a race waits for a player who is reloading', async () => {
  const [room, owner, guest] = roomWith(2);
  guest.command(ready);
  owner.drop();
  await room.time.runFor(3000);
  owner.resume();
  await startRace(room, [owner]);
  expect([owner, guest].map(seatOf).sort()).toEqual([0, 1]);
});

test('an owner cannot void a race that another has finished, or restart many times a second', async () => {
  const [room, owner, guest] = roomWith(2);
  drive(room, guest);
  await startRace(room, [owner, guest]);
  await room.time.runUntil(() => vehicleOf(room, guest).finishMs > 0);
  expect(() => owner.command({ type: 'start' })).toThrow('results');

  const [solo, player] = roomWith(1, { kind: 'solo' });
  solo.time.every(50, () => player.command({ type: 'start' }));
  await solo.time.runFor(3000);
  expect(solo.state.raceNumber).toBe(3);
});

test('a bot takes its seat back from someone who leaves the grid', async () => {
  const [room, first] = roomWith(1, { kind: 'quick', settings: { bots: 7 } });
  await room.time.runFor(200);
  for (let visit = 0; visit < 7; visit++) {
    const visitor = room.join({ vehicle: 'tank' });
    visitor.drop();
    await room.time.runFor(100);
    visitor.leave();
  }
  await untilGreen(room);
  expect(room.match.race.world.vehicles.map(({ status, dropped }) => [status, dropped])).toEqual(
    Array(8).fill([Status.racing, 0]),
  );
  expect([...first.state.entrants].filter(({ playerId }) => playerId)).toHaveLength(1);
  expect(first.client.confirmed.desyncs).toBe(0);
});

test('chat is limited in rate and in history', async () => {
  const [room, talker] = roomWith(1);
  const say = (text) => talker.command({ type: 'chat', text });
  for (let line = 0; line < 5; line++) say('hello');
  expect(() => say('hello')).toThrow('too fast');
  for (let line = 0; line < 40; line++) {
    await room.time.runFor(1050);
    say(`<b>線 ${line}`);
  }
  await room.time.runFor(100);
  expect([...talker.state.chat.values()].map(({ text }) => text)).toEqual(
    Array.from({ length: 30 }, (_, i) => `<b>線 ${i + 10}`),
  );
});

test('a draining room finishes its race and starts no other', async () => {
  const [room, player] = roomWith(1);
  drive(room, player);
  await startRace(room, [player]);
  room.state.draining = true;
  await untilResults(room);
  player.command(ready);
  await room.time.runFor(40_000);
  expect([room.state.raceNumber, room.match.racing]).toEqual([1, false]);
});
