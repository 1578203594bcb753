import type { Connection } from '#shared/netcode/connection.ts';

/** Running totals and present values, as a connection and the view give them. */
export interface LinkSample {
  atMs: number;
  frames: number;
  bytesDown: number;
  messagesSent: number;
  keyChanges: number;
  lateKeys: number;
  pingMs: number;
  jitterMs: number;
  silenceMs: number;
  serverLagging: boolean;
}

export type Cause = 'connection' | 'device' | 'server';

export interface LinkReport {
  framesPerSecond: number;
  bytesPerSecond: number;
  messagesPerSecond: number;
  /** What is spoiling play, if anything is. */
  cause: Cause | undefined;
}

/** Judged over this long, so that one hiccup raises no alarm and a verdict does not flicker. */
const WINDOW_MS = 3000;
const MIN_FRAMES_PER_SECOND = 24;
const MAX_PING_MS = 300;
const MAX_JITTER_MS = 80;
/** Fifteen patches of a race. */
const MAX_SILENCE_MS = 750;
const MAX_LATE_KEYS = 2;
const MAX_LATE_SHARE = 0.2;

export function sampleLink(connection: Connection, frames: number): LinkSample {
  const { bytesDown, silenceMs, state } = connection;
  const { messagesSent, keyChanges, lateKeys, pingMs, clock } = connection.client.uplink;
  const totals = { frames, bytesDown, messagesSent, keyChanges, lateKeys };
  return {
    atMs: performance.now(),
    ...totals,
    pingMs,
    jitterMs: clock.jitterMs,
    silenceMs,
    serverLagging: state.lagging,
  };
}

/** Turns the last few seconds' samples into rates, and names the cause when play degrades. */
export class LinkMonitor {
  private samples: LinkSample[] = [];

  add(now: LinkSample): LinkReport {
    this.samples.push(now);
    while (this.samples.length > 1 && now.atMs - this.samples[1].atMs >= WINDOW_MS) this.samples.shift();
    const [then] = this.samples;
    const rate = (total: 'frames' | 'bytesDown' | 'messagesSent'): number =>
      then === now ? 0 : ((now[total] - then[total]) * 1000) / (now.atMs - then.atMs);
    return {
      framesPerSecond: rate('frames'),
      bytesPerSecond: rate('bytesDown'),
      messagesPerSecond: rate('messagesSent'),
      cause: now.atMs - then.atMs < WINDOW_MS ? undefined : diagnose(then, now, rate('frames')),
    };
  }
}

function diagnose(then: LinkSample, now: LinkSample, framesPerSecond: number): Cause | undefined {
  // A late server and a busy device both make keys late and pings uneven, so those symptoms are judged last.
  if (now.serverLagging) return 'server';
  const slowDevice = framesPerSecond < MIN_FRAMES_PER_SECOND;
  const frameMs = 1000 / framesPerSecond;
  if (Math.max(now.silenceMs - MAX_SILENCE_MS, now.pingMs - MAX_PING_MS) > 2 * frameMs) return 'connection';
  if (slowDevice) return 'device';
  const lateKeys = now.lateKeys - then.lateKeys;
  const oftenLate = lateKeys > Math.max(MAX_LATE_KEYS, MAX_LATE_SHARE * (now.keyChanges - then.keyChanges));
  return oftenLate || now.jitterMs > MAX_JITTER_MS ? 'connection' : undefined;
}
