import { Protocol } from '@colyseus/core';
import { afterEach, expect, test, vi } from 'vitest';
import { Inbound } from '#server/rooms/inbound.ts';
import { Farewell, MessageType } from '#shared/protocol/codes.ts';
import { encodeKeyMessage } from '#shared/protocol/key-messages.ts';

afterEach(() => vi.useRealTimers());

const keys = encodeKeyMessage({ sequence: 1, stamp: 1, keys: 1, pingMs: 0 });
const message = Buffer.from([Protocol.ROOM_DATA_BYTES, MessageType.keys, ...keys]);

test('a link may send 1,000 messages every 5 s for as long as it likes, and no more', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const [receiveKeys, drop] = [vi.fn(), vi.fn()];
  const inbound = new Inbound({ receiveKeys }, {}, { drop });
  for (let window = 0; window < 3; window++) {
    vi.advanceTimersByTime(5000);
    for (let sent = 0; sent < 1000; sent++) inbound.receive(message);
  }
  expect(drop).not.toHaveBeenCalled();
  vi.advanceTimersByTime(4999);
  inbound.receive(message);
  expect(drop).toHaveBeenCalledExactlyOnceWith(Farewell.tooFast);
  expect(receiveKeys).toHaveBeenCalledTimes(3000);
});
