import { once } from 'node:events';
import { connect, createServer } from 'node:net';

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
      const later = (action) => setTimeout(() => released.then(() => pair.silent || action()), roundTripMs / 2);
      from.on('data', (chunk) => {
        if (!hold?.matches(chunk)) return;
        released = hold.released;
        hold = null;
      });
      from.on('data', (chunk) => later(() => to.writable && to.write(chunk)));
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
