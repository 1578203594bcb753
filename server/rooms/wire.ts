import { type Client, Protocol, type Serializer } from '@colyseus/core';
import { Encoder, Reflection } from '@colyseus/schema';
import { MessageType } from '#shared/protocol/codes.ts';
import { ACK_BYTES, writeAck } from '#shared/protocol/key-messages.ts';
import type { RoomState } from '#shared/protocol/state.ts';
import type { KeyInbox } from '../match/key-inbox.ts';
import type { Member } from '../match/member.ts';
import { BINARY_FRAME, type FastSocket } from './socket.ts';

const ACK_FRAME_BYTES = 4 + ACK_BYTES;
const MAX_HEADER_BYTES = 10;
const PAYLOAD_AT = ACK_FRAME_BYTES + MAX_HEADER_BYTES;

/** Every room encodes here, well within it, after space for an ack and a frame header. Nothing sent may point into it. */
const scratch = Buffer.alloc(1 << 20);
let handshake: Uint8Array | undefined;

/** Writes a WebSocket frame's header so that it ends at `PAYLOAD_AT`, and gives where it starts. */
function writeFrameHeader(payloadBytes: number): number {
  const lengthBytes = payloadBytes < 126 ? 0 : payloadBytes < 0x1_0000 ? 2 : 8;
  const start = PAYLOAD_AT - lengthBytes - 2;
  scratch[start] = BINARY_FRAME;
  scratch[start + 1] = lengthBytes === 0 ? payloadBytes : lengthBytes === 2 ? 126 : 127;
  if (lengthBytes === 2) scratch.writeUInt16BE(payloadBytes, start + 2);
  if (lengthBytes === 8) scratch.writeBigUInt64BE(BigInt(payloadBytes), start + 2);
  return start;
}

type Outlet = Pick<FastSocket, 'send'>;

/**
 * Colyseus's schema serializer, with another way out: a patch is encoded and framed once for the room, and goes to
 * each client in one write with that client's ack. Clients' `userData` is their `Member`.
 */
export class Wire implements Serializer<RoomState> {
  readonly id = 'schema';
  private encoder!: Encoder<RoomState>;
  /** The links that have had the whole state, and their inboxes in the same order. */
  private readonly outlets: Outlet[] = [];
  private readonly inboxes: KeyInbox[] = [];

  constructor(
    private readonly onFullState: () => void,
    private readonly open: (client: Client) => Outlet,
  ) {}

  reset(state: RoomState): void {
    this.encoder = new Encoder(state);
    this.encoder.sharedBuffer = scratch;
  }

  handshake(): Uint8Array {
    handshake ??= Reflection.encode(this.encoder).slice();
    return handshake;
  }

  getFullState(client: Client): Uint8Array {
    this.outlets.push(this.open(client));
    this.inboxes.push((client.userData as Member).inbox);
    this.onFullState();
    scratch[0] = Protocol.ROOM_STATE;
    return Buffer.from(this.encoder.encodeAll({ offset: 1 }, scratch));
  }

  /** Colyseus's own timer has nothing to do: patches follow ticks. */
  applyPatches(): boolean {
    return false;
  }

  publish(dueMs: number): void {
    scratch[PAYLOAD_AT] = Protocol.ROOM_STATE_PATCH;
    const end = this.encoder.encode({ offset: PAYLOAD_AT + 1 }, undefined, scratch).length;
    this.encoder.discardChanges();
    const start = writeFrameHeader(end - PAYLOAD_AT);
    const ackAt = start - ACK_FRAME_BYTES;
    scratch[ackAt] = BINARY_FRAME;
    scratch[ackAt + 1] = ACK_FRAME_BYTES - 2;
    scratch[ackAt + 2] = Protocol.ROOM_DATA_BYTES;
    scratch[ackAt + 3] = MessageType.keys;
    const { outlets, inboxes } = this;
    for (let link = outlets.length - 1; link >= 0; link--) {
      const ack = inboxes[link].takeAck(dueMs);
      if (ack) writeAck(scratch, start - ACK_BYTES, ack);
      if (outlets[link].send(scratch, ack ? ackAt : start, end)) continue;
      outlets.splice(link, 1);
      inboxes.splice(link, 1);
    }
  }
}
