import type { RoomListing } from './messages.ts';

/** Only an `open` process takes new rooms. */
export type NodeState = 'open' | 'overloaded' | 'full' | 'draining';

/** What one server process says of itself. */
export interface NodeStatus {
  processId: string;
  name: string;
  /** Where the other processes can reach it. */
  host: string;
  port: number;
  state: NodeState;
  rooms: number;
  players: number;
  /** The share of the last few seconds for which its thread was busy. */
  load: number;
  memoryBytes: number;
  uptimeS: number;
  notice: string;
}

export interface AdminRoom extends RoomListing {
  node: string;
  isLoadTest: boolean;
  /** How many more players quick play may send here. */
  freeSeats: number;
}

/** `api/admin/overview`. */
export interface Overview {
  nodes: NodeStatus[];
  rooms: AdminRoom[];
}

/** One row of `api/admin/rooms/CODE/players`. */
export interface AdminPlayer {
  sessionId: string;
  name: string;
  address: string;
  /** The id under which their records are kept, if they have one. */
  playerId?: string;
  connected: boolean;
  spectating: boolean;
  pingMs: number;
}

export const MAX_NOTICE_CHARACTERS = 300;

/** One row of `api/admin/bans`. Dates are milliseconds since 1970. */
export interface BanRow {
  id: string;
  kind: 'player' | 'address';
  subject: string;
  name: string;
  reason: string;
  expiresAt: number | null;
}

/** The part of `api/admin/storage` that the admin page shows. */
export interface StorageStatus {
  engine: string;
  problem?: string;
  queued: number;
  lost: number;
  replayBytes?: number;
  replayCapBytes: number;
}
