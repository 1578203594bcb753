import type { Plan } from '../plan.ts';

export type Delay = (deliver: () => void) => void;

/** One direction of a slow link. As over TCP, nothing overtakes. A plan that adds no latency needs none. */
export function createDelayLine({ latencyMs, jitterMs }: Pick<Plan, 'latencyMs' | 'jitterMs'>): Delay | undefined {
  if (latencyMs === 0 && jitterMs === 0) return undefined;
  const queue: (() => void)[] = [];
  const deliverOldest = (): void => queue.shift()?.();
  return (deliver) => {
    queue.push(deliver);
    setTimeout(deliverOldest, Math.max(1, Math.round(latencyMs / 2 + (Math.random() - 0.5) * jitterMs)));
  };
}
