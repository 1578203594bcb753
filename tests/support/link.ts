import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** An upgrade's answer may or may not share a chunk with the first frame. What is held must not depend on that. */
function apart(chunk) {
  const end = chunk.indexOf('HTTP/1.1 101') === 0 ? chunk.indexOf('\r\n\r\n') + 4 : 0;
  return [chunk.subarray(0, end), chunk.subarray(end)].filter(({ length }) => length > 0);
}

/** A TCP relay on loopback to a server of the test's own, which can delay, cut or silence its connections. */
export async function startLink(targetPort, { roundTripMs = 0 } = {}) {
  const pairs = new Set();
  let refusing = false;
  let hold = null;

  const relay = createServer({ noDelay: true }, (near) => {
    if (refusing) return near.destroy();
    const far = connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    const pair = { sockets: [near, far], silent: false };
    pairs.add(pair);
    for (const [from, to] of [pair.sockets, [far, near]]) {
      let released = Promise.resolve();
      const later = (action, turn = released) =>
        setTimeout(() => turn.then(() => pair.silent || action()), roundTripMs / 2);
      const pass = (chunk) => {
        if (hold?.matches(chunk)) [released, hold] = [hold.released, null];
        later(() => to.writable && to.write(chunk));
      };
      from.on('data', (chunk) => (hold ? apart(chunk) : [chunk]).forEach(pass));
      from.on('close', () => later(() => to.end()));
      from.on('error', () => {});
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  const cut = () => {
    for (const { sockets } of pairs) for (const socket of sockets) socket.destroy();
    pairs.clear();
  };
  return {
    port: relay.address().port,
    url: `http://127.0.0.1:${relay.address().port}/`,
    /** Closes every open connection at both ends. */
    cut,
    /** Leaves every open connection half-open: nothing more passes, and neither end is told. */
    silence() {
      for (const pair of pairs) pair.silent = true;
    },
    /** Holds back the next chunk that `matches`, and all behind it, until `released`, as TCP does with a lost packet. */
    holdOnce(matches, released) {
      hold = { matches, released };
    },
    /** While on, new connections fail. */
    refuse(on) {
      refusing = on;
    },
    async close() {
      cut();
      await new Promise((resolve) => relay.close(resolve));
    },
  };
}
