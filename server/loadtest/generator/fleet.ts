import { parentPort, workerData } from 'node:worker_threads';
import { record } from '../../metrics/histogram.ts';
import type { Plan, Target } from '../plan.ts';
import { emptyTally, type Tally } from '../tally.ts';
import { createJoinQueue, type JoinQueue } from './join-queue.ts';

/** How long leavers get to say goodbye when a thread stops. */
const GOODBYE_MS = 200;
const REOPEN_MS = 1000;
const WATCH_INTERVAL_MS = 20;

export interface RoomOrder {
  id: number;
  size: number;
  /** A burst's players join at once, and may be turned away without that being an error. */
  isBurst: boolean;
  /** A room to join, instead of making one. */
  code?: string;
}

export interface Census {
  players: number;
  racing: number;
  /** Rooms that are still on their way to their first green light. */
  starting: number;
  /** Rooms for whose players this machine had no more sockets to give. */
  starved?: number;
}

/** A room's worth of virtual players. It starts to join when it is made. */
export interface LoadRoom {
  census(): Census;
  close(): void;
}

export interface FleetSetup {
  target: Target;
  plan: Plan;
  /** The tracks that rooms may race on. */
  trackHashes: string[];
}

export interface RoomContext extends FleetSetup {
  tally: Tally;
  inTurn: JoinQueue;
  /** The room has ended before its time, and a new one takes its place. */
  reopen(order: RoomOrder): void;
}

export type FleetCommand = ({ type: 'open' } & RoomOrder) | { type: 'close'; id: number } | { type: 'report' | 'stop' };

/** What a thread saw since its last report. */
export interface FleetReport {
  tally: Tally;
  census: Census;
  busyShare: number;
}

export function addCensuses(censuses: Census[]): Census {
  const total = (name: keyof Census): number => censuses.reduce((sum, census) => sum + (census[name] ?? 0), 0);
  return { players: total('players'), racing: total('racing'), starting: total('starting'), starved: total('starved') };
}

/** A thread that cannot keep its own time makes keys late and patches seem uneven, through no fault of the server. */
function watchOwnTimers(tally: Tally): void {
  let lastMs = performance.now();
  setInterval(() => {
    const nowMs = performance.now();
    // Each turn that a stall swallowed counts, or one long stall would weigh no more than a short one.
    for (
      let lateMs = nowMs - lastMs - WATCH_INTERVAL_MS;
      lateMs > -WATCH_INTERVAL_MS / 2;
      lateMs -= WATCH_INTERVAL_MS
    ) {
      record(tally.spreads.timerLatenessMs, lateMs);
    }
    lastMs = nowMs;
  }, WATCH_INTERVAL_MS);
}

/** The body of a generator thread: opens and closes rooms as it is told, and reports what they saw. */
export function runFleet(openRoom: (order: RoomOrder, context: RoomContext) => LoadRoom): void {
  const tally = emptyTally();
  const rooms = new Map<number, LoadRoom>();
  const open = (order: RoomOrder): void => void rooms.set(order.id, openRoom(order, context));
  const reopen = (order: RoomOrder): void => void setTimeout(() => rooms.has(order.id) && open(order), REOPEN_MS);
  const setup = workerData as FleetSetup;
  const context = { ...setup, tally, inTurn: createJoinQueue(setup.plan), reopen };
  let lastUse = performance.eventLoopUtilization();
  watchOwnTimers(tally);

  const report = (): void => {
    const use = performance.eventLoopUtilization();
    const { active, idle, utilization } = performance.eventLoopUtilization(use, lastUse);
    lastUse = use;
    const census = addCensuses([...rooms.values()].map((room) => room.census()));
    tally.counts.playerSeconds = (census.players * (active + idle)) / 1000;
    tally.counts.racerSeconds = (census.racing * (active + idle)) / 1000;
    parentPort?.postMessage({ tally, census, busyShare: utilization } satisfies FleetReport);
    Object.assign(tally, emptyTally());
  };

  parentPort?.on('message', (command: FleetCommand) => {
    if (command.type === 'open') {
      open(command);
    } else if (command.type === 'close') {
      rooms.get(command.id)?.close();
      rooms.delete(command.id);
    } else if (command.type === 'report') {
      report();
    } else {
      for (const room of rooms.values()) room.close();
      rooms.clear();
      setTimeout(() => process.exit(), GOODBYE_MS);
    }
  });
}
