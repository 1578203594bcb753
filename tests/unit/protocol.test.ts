import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeInputs, encodeInputs } from '#shared/protocol/input-log.ts';
import { decodeAck, decodeKeyMessage, encodeKeyMessage, writeAck } from '#shared/protocol/key-messages.ts';
import { KeyQueue } from '#shared/protocol/key-queue.ts';
import { command } from '#shared/protocol/messages.ts';
import { KEY_STATE_MAX, Key } from '#shared/sim/keys.ts';

fc.configureGlobal({ seed: 1 });
const keyState = fc.oneof(fc.nat(40), fc.nat(KEY_STATE_MAX));

test('a patch log gives back the inputs of both its ticks, in 7-bit characters', () => {
  const inputs = fc.array(fc.record({ kind: fc.nat(4), seat: fc.nat(127), value: keyState }));
  const held = fc.array(keyState, { minLength: 128, maxLength: 128 });
  fc.assert(
    fc.property(inputs, inputs, held, (first, second, keys) => {
      const [even, odd] = [40, 41].map((tick) => ({ tick, vehicles: keys.map((state) => ({ keys: state })) }));
      const log = encodeInputs(first, even) + encodeInputs(second, odd);
      expect(Buffer.byteLength(log)).toBe(log.length);
      expect([decodeInputs(log, even), decodeInputs(log, odd)]).toEqual([first, second]);
    }),
  );
});

test('key messages and acks survive the wire', () => {
  const message = fc.record({ sequence: fc.nat(0xffff), stamp: fc.nat(), keys: keyState, pingMs: fc.constant(148) });
  const ack = fc.record({
    sequence: fc.nat(0xffff),
    ageMs: fc.integer({ min: -999, max: 9999 }),
    lateKeys: fc.nat(255),
  });
  fc.assert(
    fc.property(message, ack, (sent, answer) => {
      const bytes = new Uint8Array(5);
      writeAck(bytes, 0, answer);
      expect([decodeKeyMessage(encodeKeyMessage(sent)), decodeAck(bytes)]).toEqual([sent, answer]);
    }),
  );
});

test('a key message of the wrong size, or with unknown keys, is refused', () => {
  for (const bytes of [new Uint8Array(9), new Uint8Array(11), new Uint8Array(10).fill(255)]) {
    expect(decodeKeyMessage(bytes)).toBeUndefined();
  }
});

test('keys wait for their stamp; overdue ones merge, the newest winning and a tap of fire surviving', () => {
  const queue = new KeyQueue(0);
  const messages = [
    [3, Key.left],
    [4, Key.left | Key.fire],
    [5, Key.right],
    [13, Key.up],
    [2, Key.down],
  ];
  for (const [stamp, keys] of messages) queue.add({ stamp, keys }, 10);
  expect([10, 11, 12, 13].map((tick) => queue.take(tick))).toEqual([
    Key.right | Key.fire,
    Key.right,
    Key.right,
    Key.down,
  ]);
});

test('no command can carry a position, a lap or a time', () => {
  for (const extra of [{ x: 1 }, { lapsDone: 3 }, { finishMs: 1 }]) {
    expect(command.safeParse({ type: 'ready', ready: true, ...extra }).success).toBe(false);
  }
});

test('text is kept as typed, on one line, and measured in the characters that people see', () => {
  const chat = (text) => command.safeParse({ type: 'chat', text }).data?.text;
  for (const text of ['<img src=x>', 'مرحبا', '日本語', '👩‍👩‍👧'.repeat(150)]) expect(chat(text)).toBe(text);
  expect(chat(' two\r\nlines ')).toBe('two lines');
  for (const text of ['  ', 'a'.repeat(201), `e${'\u0301'.repeat(2000)}`]) expect(chat(text)).toBeUndefined();
});
