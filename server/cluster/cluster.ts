import type { AddressInfo } from 'node:net';
import { type IRoomCache, matchMaker, requestFromIPC, subscribeIPC } from '@colyseus/core';
import type { Logger } from 'pino';
import type { AdminRoom, NodeStatus } from '#shared/protocol/admin.ts';
import { Refusal } from '#shared/protocol/codes.ts';
import { asRefusal, Refused } from '../http/refused.ts';
import { noSuchRoom, type RoomHost } from '../rooms/room-host.ts';
import type { Members } from './members.ts';

const CALL_TIMEOUT_MS = 3000;
const DEADLINE_MS = 4500;

type Calls = Pick<RoomHost, 'create' | 'join' | 'resume' | 'players' | 'kick' | 'close' | 'announce' | 'enforceBans'>;
type Result<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;
/** Colyseus passes on only the text of an error, so a refusal travels as a value. */
type Reply = { result: unknown } | { refusal: [code: number, message: string] };
export type ListedRoom = IRoomCache<AdminRoom> & { metadata: AdminRoom };

const channelOf = (processId: string): string => `hairpin:calls:${processId}`;

export const unavailable = (): Refused =>
  new Refused(
    Refusal.unavailable,
    'Matchmaking is unavailable for a moment. Running races go on. Try again shortly.',
    5,
  );

function withDeadline<T>(deadlineMs: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unavailable()), deadlineMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Reaches any room, whichever process runs it. */
export class Cluster {
  constructor(
    readonly members: Members,
    private readonly host: RoomHost,
    private readonly log: Logger,
  ) {}

  async join(listeningOn: AddressInfo): Promise<void> {
    await subscribeIPC(matchMaker.presence, channelOf(matchMaker.processId), (name, args) => this.answer(name, args));
    await this.members.join(listeningOn);
  }

  /** Runs work that needs the other processes, and refuses rather than wait for a Redis that is away. */
  async within<T>(work: () => Promise<T>): Promise<T> {
    if (!this.members.isAvailable) throw unavailable();
    return withDeadline(DEADLINE_MS, this.members.callRoll().then(work));
  }

  async rooms(): Promise<ListedRoom[]> {
    const rooms = (await matchMaker.query()) as ListedRoom[];
    return rooms.filter(({ processId }) => this.members.isAlive(processId));
  }

  /** The process that runs a room. */
  async locate(code: string): Promise<string> {
    const room = await matchMaker.getRoomById(code);
    if (room && this.members.isAlive(room.processId)) return room.processId;
    throw this.members.isRecovering ? unavailable() : noSuchRoom();
  }

  /** The other process that runs a room, if one does and can be asked. */
  async elsewhere(code: string): Promise<NodeStatus | undefined> {
    const processId = await this.within(() => this.locate(code)).catch(() => undefined);
    return this.members.statuses.find((node) => node.processId === processId && processId !== matchMaker.processId);
  }

  async call<Name extends keyof Calls>(
    processId: string,
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Result<Name>> {
    const reply = await (processId === matchMaker.processId
      ? this.answer(name, args)
      : withDeadline(
          CALL_TIMEOUT_MS,
          requestFromIPC<Reply>(matchMaker.presence, channelOf(processId), name, args, DEADLINE_MS),
        ));
    if ('refusal' in reply) throw new Refused(...reply.refusal);
    return reply.result as Result<Name>;
  }

  async callAll<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<void> {
    const processIds = this.members.isAvailable
      ? this.members.statuses.map(({ processId }) => processId)
      : [matchMaker.processId];
    await Promise.all(processIds.map((processId) => this.call(processId, name, ...args)));
  }

  private async answer(name: string, args: unknown[]): Promise<Reply> {
    try {
      const result = await Reflect.apply(this.host[name as keyof Calls], this.host, args);
      // Every process places rooms. On news a second old, they would all send a burst to the same one.
      if (name === 'create') void this.members.report();
      return { result };
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal) this.log.error({ err: error, call: name }, 'a call to a room failed');
      return { refusal: refusal ? [refusal.code, refusal.message] : [500, 'Something went wrong on the server.'] };
    }
  }
}
