// The floor's players. The target's query holds the traffic to copy: `messagesUp` a second, and `patchBytes`.
import { runFleet } from '#server/loadtest/generator/fleet.ts';
import { LightSocket } from '#server/loadtest/generator/light-socket.ts';
import { DECISION_MS } from '#server/loadtest/generator/pilot.ts';
import { DATA_HEADER_BYTES } from '#server/loadtest/generator/player.ts';
import { Rota } from '#server/loadtest/generator/rota.ts';
import { noteError } from '#server/loadtest/tally.ts';
import { KEY_MESSAGE_BYTES } from '#shared/protocol/key-messages.ts';

const MESSAGE = new Uint8Array(DATA_HEADER_BYTES + KEY_MESSAGE_BYTES);
const rota = new Rota(DECISION_MS);

runFleet(({ id, size }, { target, tally }) => {
  const url = new URL(target.url.replace('http', 'ws'));
  url.searchParams.set('room', String(id));
  const chance = (Number(url.searchParams.get('messagesUp')) * DECISION_MS) / 1000;
  const open: LightSocket[] = [];
  for (let player = 0; player < size; player++) {
    const socket: LightSocket = new LightSocket(url, undefined, tally, {
      onMessage: () => void (open.includes(socket) || open.push(socket)),
      onClose: (code) => noteError(tally, `A link closed with code ${code}`),
    });
  }
  const stopTurns = rota.add(size, (crew, crews, nowMs) => {
    for (let number = crew; number < open.length; number += crews) {
      if (Math.random() < chance) open[number].send(MESSAGE);
      if (number > 0) open[number].readLazily(nowMs);
    }
  });
  return {
    census: () => ({ players: open.length, racing: open.length, starting: Number(open.length < size) }),
    close() {
      stopTurns();
      for (const socket of open) socket.destroy();
    },
  };
});
