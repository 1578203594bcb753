import { sql } from 'kysely';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { openDatabase } from '#server/store/database.ts';
import { type Home, locate } from '#server/store/location.ts';
import { OPERATIONS as ops } from '#server/store/operations.ts';
import { KEPT_RANKS } from '#server/store/retention.ts';
import type { Database } from '#server/store/tables.ts';
import { packReplay } from '#shared/replay/container.ts';
import { boardIdOf } from '#shared/replay/hashes.ts';
import { openReplay } from '#shared/replay/replay.ts';
import { CURRENT_RULES as RULES } from '#shared/replay/rules.ts';
import { verifyReplay } from '#shared/replay/verify.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { idOf, raceOf, recordBotRace, TRACK } from './races.ts';

const { recording } = recordBotRace({ presets: [0, 0, 0, 0, 3] });
const BOARD = boardIdOf({ trackHash: TRACK.hash, vehicle: HANDLING.presets[0].id, ...RULES });
const PAGE = { limit: 50 };

/** What every database must do. `newHome` gives an empty one. */
export function describeQueries(newHome: () => Promise<Home>) {
  let db: Database;
  beforeEach(async () => {
    db = await openDatabase(locate(await newHome()));
  });
  afterEach(() => db.destroy());

  const save = async (guests, changes = {}, header = {}, cap = Infinity) => {
    const race = raceOf(recording, guests, changes, header);
    await ops.saveRace(db, race, cap);
    return race;
  };
  const board = (query = {}) => ops.readBoard(db, RULES, { id: BOARD, ...PAGE, ...query });
  const ranking = async () => (await board())?.items.map(({ rank, name, lapMs }) => [rank, name, lapMs]);
  const bestsOf = async (name) => (await ops.listBests(db, RULES, { playerId: idOf(name), ...PAGE })).items;
  const hasReplay = async ({ id }) => (await ops.readReplayFile(db, id)) !== undefined;
  const expectTrueTotal = async () => {
    const { rows } = await sql<{ bytes: number }>`select sum(length(file)) as bytes from replays`.execute(db);
    expect(await ops.storedReplayBytes(db)).toBe(rows[0].bytes);
  };

  /** Follows `next` to the end, as a client does. */
  async function readAll(read) {
    const items = [];
    for (let page = await read({ limit: 2 }); ; ) {
      items.push(...page.items);
      if (!page.next) return items;
      const cursor = page.next.split('.').map((part) => (/^\d{1,15}$/.test(part) ? Number(part) : part));
      page = await read({ limit: 2, cursor });
    }
  }

  describe('races', () => {
    test('come back with their result and the very bytes of their replay, however often they are saved', async () => {
      const race = await save({ "Zoë'); --<b>🏁": [30_000] }, {}, { track: { ...TRACK.file, name: 'a\0b' } });
      await ops.saveRace(db, race, Infinity);
      expect(await ops.readReplayFile(db, race.id)).toEqual(await packReplay(race.recording));
      const stored = await ops.readRace(db, race.id);
      expect(stored).toMatchObject({ endedAt: race.recording.header.recordedAt, starters: 5, hasReplay: true });
      expect(stored.results.find(({ seat }) => seat === 0)).toMatchObject({ name: "Zoë'); --<b>🏁", bot: false });
      expect((await ops.listRaces(db, PAGE)).items).toHaveLength(1);
      await expectTrueTotal();
    });

    test('leave nothing behind when their last write fails', async () => {
      await sql`alter table bests rename to away`.execute(db);
      const race = raceOf(recording, { ann: [30_000] });
      await expect(ops.saveRace(db, race, Infinity)).rejects.toThrow(/bests/);
      expect([await ops.readRace(db, race.id), await hasReplay(race), await ops.storedReplayBytes(db)]).toEqual([
        undefined,
        false,
        0,
      ]);
      await sql`alter table away rename to bests`.execute(db);
      await ops.saveRace(db, race, Infinity);
      expect(await ranking()).toEqual([[1, 'ann', 30_000]]);
    });

    test('are paged latest first, each once, even when they ended in the same millisecond', async () => {
      const ids = [];
      for (const recordedAt of [5, 7, 7, 7, 9]) ids.push((await save({ ann: [30_000] }, {}, { recordedAt })).id);
      const playerId = idOf('ann');
      for (const read of [
        (page) => ops.listRaces(db, page),
        (page) => ops.listPlayerRaces(db, { ...page, playerId }),
      ]) {
        const races = await readAll(read);
        expect(races.map(({ endedAt }) => endedAt)).toEqual([9, 7, 7, 7, 5]);
        expect(races.map(({ id }) => id).sort()).toEqual(ids.sort());
      }
    });
  });

  describe('boards', () => {
    test("hold each player's best clean lap, and rank the earlier of two equal ones higher", async () => {
      const first = await save({ ann: [31_000, { lapMs: 20_000, touched: true }, 30_500], bob: [32_000] });
      await save({ ann: [30_900], bob: [30_500], cat: [{ lapMs: 10_000, touched: true }] });
      expect(await ranking()).toEqual([
        [1, 'ann', 30_500],
        [2, 'bob', 30_500],
      ]);
      expect((await board()).items[0]).toMatchObject({ raceId: first.id, seat: 0, lap: 3, hasReplay: true });
      expect((await board({ playerId: idOf('bob'), limit: 1 })).own).toMatchObject({ rank: 2, name: 'bob' });
    });

    test('take no lap from a bot, or from a guest without an identity', async () => {
      await save({ ann: [30_000] }, { playerIds: [] });
      await save({ bob: [30_000] }, {}, { roster: recording.header.roster });
      expect(await board()).toBeUndefined();
    });

    test('do not give a record to someone who takes its name', async () => {
      await save({ ann: [30_000] });
      await save({ ann: [29_000] }, { playerIds: [idOf('impostor')] });
      expect((await board()).items.map(({ playerId }) => playerId)).toEqual([idOf('impostor'), idOf('ann')]);
      expect(await bestsOf('ann')).toMatchObject([{ lapMs: 30_000, rank: 2 }]);
    });

    test('are kept apart by track, vehicle, handling and rules, and older ones stay readable', async () => {
      await save({ ann: [30_000], b: [], c: [], d: [], tank: [40_000] });
      for (const other of [{ trackHash: 'beef' }, { handlingHash: 'beef' }, { rulesVersion: 0 }])
        await save({ ann: [1000] }, {}, other);
      expect(await ranking()).toEqual([[1, 'ann', 30_000]]);
      expect(await readAll((page) => ops.listBoards(db, RULES, page))).toHaveLength(5);
      expect(await readAll((page) => ops.listBests(db, RULES, { ...page, playerId: idOf('ann') }))).toHaveLength(4);
      expect((await ops.listBoards(db, RULES, { ...PAGE, current: true, track: TRACK.hash })).items).toHaveLength(2);
      const { items: older } = await ops.listBoards(db, RULES, { ...PAGE, current: false });
      expect(older).toMatchObject(Array(2).fill({ current: false, leader: { name: 'ann', lapMs: 1000 } }));
      expect((await board({ id: older[0].id })).items).toHaveLength(1);
    });

    test('are paged with running ranks, through ties', async () => {
      await save({ a: [3], b: [2], c: [2], d: [2] });
      await save({ e: [1] });
      const entries = await readAll(board);
      expect(entries.map(({ rank, lapMs }) => `${rank}:${lapMs}`)).toEqual(['1:1', '2:2', '3:2', '4:2', '5:3']);
      for (const { playerId, rank } of entries) expect((await board({ playerId })).own.rank).toBe(rank);
    });
  });

  test("a private race shows only by its id and in its players' own records", async () => {
    const race = await save({ ann: [20_000] }, { private: true });
    expect([await board(), (await ops.listBoards(db, RULES, PAGE)).items]).toEqual([undefined, []]);
    expect((await ops.listRaces(db, PAGE)).items).toEqual([]);
    expect(await ops.readRace(db, race.id)).toMatchObject({ private: true, hasReplay: true });
    expect((await ops.listPlayerRaces(db, { playerId: idOf('ann'), ...PAGE })).items).toMatchObject([
      { own: { name: 'ann' } },
    ]);

    await save({ ann: [25_000] });
    expect(JSON.stringify(await board({ playerId: idOf('ann') }))).not.toContain(race.id);
    expect(await bestsOf('ann')).toMatchObject([{ lapMs: 20_000, private: true, rank: null, raceId: race.id }]);
    await save({ ann: [20_000] });
    expect(await bestsOf('ann')).toMatchObject([{ lapMs: 20_000, private: false, rank: 1 }]);
  });

  describe('the size cap', () => {
    test('removes the oldest replays, and keeps their results', async () => {
      const races = [await save({ ann: [] })];
      const cap = 3.5 * (await ops.storedReplayBytes(db));
      for (let count = 0; count < 5; count++) races.push(await save({ ann: [] }, {}, {}, cap));
      expect(await Promise.all(races.map(hasReplay))).toEqual([false, false, false, true, true, true]);
      expect(await ops.readRace(db, races[0].id)).toMatchObject({ hasReplay: false, starters: 5 });
      await expectTrueTotal();
    });

    test("spares those of a board's top 100, for as long as they are in it", async () => {
      const tight = (guests, changes = {}) => save(guests, changes, {}, 1);
      const [last, improver, cheat] = [
        await tight({ last: [90_000] }),
        await tight({ improver: [80_000] }),
        await tight({ cheat: [1] }),
      ];
      const secret = await tight({ host: [2] }, { private: true });
      await tight({ top: [3] });
      for (let rank = 5; rank < KEPT_RANKS; rank += 4) {
        await tight(Object.fromEntries([0, 1, 2, 3].map((seat) => [`p${rank + seat}`, [30_000 + rank]])));
      }
      const kept = async () => tight({}).then(() => Promise.all([last, improver, cheat, secret].map(hasReplay)));
      expect((await board({ playerId: idOf('last') })).own.rank).toBe(KEPT_RANKS);
      expect(await kept()).toEqual([true, true, true, false]);
      await tight({ newcomer: [50_000] });
      expect(await kept()).toEqual([false, true, true, false]);
      await tight({ improver: [70_000] });
      await ops.removeEntry(db, BOARD, idOf('cheat'));
      expect(await kept()).toEqual([false, false, false, false]);
      await expectTrueTotal();
    });
  });

  describe('moderation', () => {
    test('removes one entry', async () => {
      await save({ ann: [1], bob: [2] });
      expect([await ops.removeEntry(db, BOARD, idOf('ann')), await ops.removeEntry(db, BOARD, idOf('ann'))]).toEqual([
        true,
        false,
      ]);
      expect(await ranking()).toEqual([[1, 'bob', 2]]);
    });

    test("erases a player's laps and name, and leaves a replay that verifies", async () => {
      const race = await save({ Annabel: [], bob: [] }, {}, { laps: recording.header.laps });
      await save({ Annabel: [1], bob: [2] }, { private: true });
      await save({ Annabel: [3], bob: [4] });
      expect(await ops.erasePlayer(db, idOf('Annabel'))).toEqual({ laps: 2, races: 3 });
      const replay = await openReplay(await ops.readReplayFile(db, race.id));
      const tables = await Promise.all(
        (['races', 'racePlayers', 'bests'] as const).map((name) => db.selectFrom(name).selectAll().execute()),
      );
      expect(JSON.stringify([tables, replay.header])).not.toMatch(new RegExp(`Annabel|${idOf('Annabel')}`));
      expect(verifyReplay(replay).ok).toBe(true);
      expect(await ranking()).toEqual([[1, 'bob', 4]]);
      await expectTrueTotal();
    });

    test('keeps one ban for each subject, until it ends or is lifted', async () => {
      const ban = { kind: 'address', subject: '192.0.2.1', name: 'ann', reason: 'first', expiresAt: null } as const;
      await ops.addBan(db, ban);
      const second = await ops.addBan(db, { ...ban, reason: 'second', expiresAt: Date.now() + 1e7 });
      await ops.addBan(db, { ...ban, kind: 'player', expiresAt: Date.now() - 1 });
      expect(await ops.listBans(db)).toEqual([second]);
      expect([await ops.removeBan(db, second.id), await ops.removeBan(db, second.id)]).toEqual([true, false]);
      expect(await ops.listBans(db)).toEqual([]);
    });
  });
}
