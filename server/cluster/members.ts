import type { AddressInfo } from 'node:net';
import { matchMaker } from '@colyseus/core';
import type { Logger } from 'pino';
import type { NodeStatus } from '#shared/protocol/admin.ts';
import type { Backbone } from './backbone.ts';
import { repeat } from './repeat.ts';

const CHANNEL = 'hairpin:members';
const REPORT_MS = 1000;
const SWEEP_MS = 2000;
/** A process not heard for this long is taken for dead. */
const SILENCE_MS = 5000;
/** A new room soon holds several players, so it weighs as much when the next one is placed. */
const ROOM_WEIGHT = 4;

interface Member {
  status: NodeStatus;
  heardAtMs: number;
}

/**
 * The processes that share a room list. Each tells the others how it is doing once a second, so there is nothing to
 * rebuild when Redis restarts empty. A lone server is a cluster of one.
 */
export class Members {
  private readonly members = new Map<string, Member>();
  /** The processes that we have asked for a room and that have yet to answer, once for each room. */
  private readonly asked: string[] = [];
  private readonly startedAtMs = performance.now();
  private recoveredAtMs = -Infinity;
  private endpoint = { host: '', port: 0 };
  private wasAvailable = true;
  private timers: NodeJS.Timeout[] = [];

  constructor(
    private readonly backbone: Backbone,
    private readonly ownLoad: () => Omit<NodeStatus, 'host' | 'port'>,
    private readonly log: Logger,
  ) {}

  async join({ address, port }: AddressInfo): Promise<void> {
    this.endpoint = { host: address === '::' || address === '0.0.0.0' ? this.backbone.ownHost : address, port };
    this.backbone.onReconnect(() => {
      this.recoveredAtMs = performance.now();
    });
    await this.backbone.presence.subscribe(CHANNEL, (status: NodeStatus) => this.hear(status));
    const heard = new Promise((resolve) => this.backbone.presence.subscribe(CHANNEL, resolve));
    await Promise.all([this.report(), heard]);
    this.timers = [
      repeat(REPORT_MS, this.log, () => this.report()),
      repeat(REPORT_MS, this.log, async () => this.noteAvailability()),
      repeat(SWEEP_MS, this.log, () => this.sweep()),
    ];
  }

  async leave(): Promise<void> {
    for (const timer of this.timers) clearInterval(timer);
    if (this.isAvailable) await this.forget(matchMaker.processId);
  }

  /** Hearing our own report proves that both of our connections to Redis work. */
  get isAvailable(): boolean {
    return this.backbone.isConnected() && this.isAlive(matchMaker.processId);
  }

  /** Just after an outage, a room that is not listed may only be waiting for its process to list it again. */
  get isRecovering(): boolean {
    return !this.isAvailable || performance.now() - this.recoveredAtMs < SILENCE_MS;
  }

  /** Our own is as of now, and the others' at most a second old. */
  get statuses(): NodeStatus[] {
    const others = this.living().filter(({ status }) => status.processId !== matchMaker.processId);
    return [this.ownStatus, ...others.map(({ status }) => status)].sort((a, b) => a.name.localeCompare(b.name));
  }

  isAlive(processId: string): boolean {
    return performance.now() - (this.members.get(processId)?.heardAtMs ?? -Infinity) < SILENCE_MS;
  }

  /** Redis drops a killed process's subscriptions at once, which tells of its death before its silence does. */
  async callRoll(): Promise<void> {
    if (this.members.size === 1) return;
    const channels = await this.backbone.presence.channels('p:*');
    for (const [processId, member] of this.members) {
      if (processId !== matchMaker.processId && !channels.includes(`p:${processId}`)) member.heardAtMs = -Infinity;
    }
  }

  /** The process for a new room: the emptiest that takes one. With none, this one, which will say why not. */
  emptiest(isLoadTest: boolean): string {
    const weight = ({ players, rooms, processId }: NodeStatus): number =>
      players + ROOM_WEIGHT * (rooms + this.asked.filter((id) => id === processId).length);
    const [emptiest] = this.living()
      .map(({ status }) => status)
      .filter(({ state }) => state === 'open' || (isLoadTest && state === 'overloaded'))
      .sort((a, b) => weight(a) - weight(b));
    return emptiest?.processId ?? matchMaker.processId;
  }

  /** Counts a room against a process while it is being made. After that, the process's own report does. */
  expectRoom<T>(processId: string, making: Promise<T>): Promise<T> {
    this.asked.push(processId);
    return making.finally(() => this.asked.splice(this.asked.indexOf(processId), 1));
  }

  /** Passes a process over until it next reports. */
  passOver(processId: string): void {
    const member = this.members.get(processId);
    if (member) member.status = { ...member.status, state: 'full' };
  }

  async report(): Promise<void> {
    if (this.backbone.isConnected()) await this.backbone.presence.publish(CHANNEL, this.ownStatus);
  }

  private get ownStatus(): NodeStatus {
    return { ...this.ownLoad(), ...this.endpoint };
  }

  private living(): Member[] {
    return [...this.members.values()].filter(({ status }) => this.isAlive(status.processId));
  }

  private hear(status: NodeStatus): void {
    const isOwn = status.processId === matchMaker.processId;
    const wasSilent = !this.isAlive(status.processId);
    if (isOwn && wasSilent && this.members.has(status.processId)) this.recoveredAtMs = performance.now();
    this.members.set(status.processId, { status, heardAtMs: performance.now() });
    if (isOwn || !wasSilent) return;
    this.log.info({ node: status.name }, 'found another process');
    if (status.name === this.ownStatus.name) {
      this.log.warn({ node: status.name }, 'another process has this name; give each its own with --node-name');
    }
    // It need not wait a second to learn of us.
    void this.report();
  }

  private noteAvailability(): void {
    if (this.isAvailable === this.wasAvailable) return;
    this.wasAvailable = this.isAvailable;
    if (this.wasAvailable) this.log.info('Redis is back');
    else this.log.warn('Redis is away: races go on, and joins are refused until it is back');
  }

  /** Puts our rooms back in a list that lost them, and takes out those that are gone. */
  private async sweep(): Promise<void> {
    if (!this.isAvailable) return;
    await matchMaker.restoreMissingRoomCaches();
    const rooms = await matchMaker.query();
    // Silence proves nothing until we have listened for long enough.
    if (this.isRecovering || performance.now() - this.startedAtMs < SILENCE_MS) return;
    for (const { roomId, processId } of rooms) {
      // A Redis that restarts from a snapshot lists rooms that have closed since.
      const isClosed = processId === matchMaker.processId && !matchMaker.getLocalRoomById(roomId);
      if (isClosed) this.backbone.driver.remove(roomId);
    }
    for (const processId of new Set([...rooms.map((room) => room.processId), ...this.members.keys()])) {
      if (!this.isRecovering && !this.isAlive(processId)) await this.forget(processId);
    }
  }

  private async forget(processId: string): Promise<void> {
    const node = this.members.get(processId)?.status.name;
    if (processId !== matchMaker.processId) this.log.info({ node }, 'a process is gone');
    this.members.delete(processId);
    await Promise.all([this.backbone.driver.cleanup?.(processId), matchMaker.stats.excludeProcess(processId)]);
  }
}
