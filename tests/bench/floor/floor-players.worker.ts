// The floor's players. The target's query holds the traffic to copy: `messagesUp` a second, and `patchBytes`.
import { runFleet } from '#server/loadtest/generator/fleet.ts';
import { LightSocket } from '#server/loadtest/generator/light-socket.ts';
import { DECISION_MS } from '#server/loadtest/generator/pilot.ts';
import { DATA_HEADER_BYTES } from '#server/loadtest/generator/player.ts';
import { noteError } from '#server/loadtest/tally.ts';
import { KEY_MESSAGE_BYTES } from '#shared/protocol/key-messages.ts';

const MESSAGE = new Uint8Array(DATA_HEADER_BYTES + KEY_MESSAGE_BYTES);

runFleet(({ id, size }, { target, tally }) => {
  const url = new URL(target.url.replace('http', 'ws'));
  url.searchParams.set('room', String(id));
  const chance = (Number(url.searchParams.get('messagesUp')) * DECISION_MS) / 1000;
  const open = new Set<LightSocket>();
  for (let player = 0; player < size; player++) {
    const socket: LightSocket = new LightSocket(url, undefined, tally, {
      onMessage: () => void open.add(socket),
      onClose: (code) => noteError(tally, `A link closed with code ${code}`),
    });
  }
  const timer = setInterval(() => {
    const [first] = open;
    for (const socket of open) {
      if (Math.random() < chance) socket.send(MESSAGE);
      if (socket !== first) socket.readLazily(performance.now());
    }
  }, DECISION_MS);
  return {
    census: () => ({ players: open.size, racing: open.size, starting: Number(open.size < size) }),
    close() {
      clearInterval(timer);
      for (const socket of open) socket.destroy();
    },
  };
});
