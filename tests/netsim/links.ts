export const ROUTE_CHANGE_AT_MS = 20_000;
export const STALL = { everyMs: 10_000, lastsMs: 300 };

/** Each direction varies by up to half of `jitterMs` either way, so the round trip varies by up to all of it. */
function link({ roundTripMs, jitterMs, upShare = 0.5, stall, clockRate }) {
  const path = (share) => ({ delayMs: (nowMs) => roundTripMs(nowMs) * share, jitterMs: jitterMs / 2, stall });
  return { up: path(upShare), down: path(1 - upShare), clockRate };
}

/** By name: the link of each client. Paths are asymmetric for half of the clients. */
const upShare = (index) => [0.5, 0.3, 0.5, 0.7][index % 4];
export const LINKS = {
  good: (index) => link({ roundTripMs: () => 100, jitterMs: 10, upShare: upShare(index) }),
  slow: (index) => link({ roundTripMs: () => 200, jitterMs: 20, upShare: upShare(index) }),
  stalling: (index) =>
    link({
      roundTripMs: () => 250,
      jitterMs: 40,
      upShare: upShare(index),
      stall: { ...STALL, firstAtMs: 8000 + index * 1237 },
    }),
  rerouted: (index) =>
    link({
      roundTripMs: (nowMs) => (nowMs < ROUTE_CHANGE_AT_MS ? 50 : 200),
      jitterMs: 10,
      upShare: upShare(index),
      clockRate: [1.005, 0.995, 1][index % 3],
    }),
};
