import type { Plan } from '../plan.ts';

/** How far joining may fall behind its rate before later players wait their turn. */
const MAX_BACKLOG_S = 0.25;
const MIN_PENDING_JOINS = 32;

export type JoinQueue = <Result>(join: () => Promise<Result>) => Promise<Result>;

/** Builds the load no faster than the server takes it. Otherwise a rate a little too high would end in timeouts. */
export function createJoinQueue({ joinRate }: Pick<Plan, 'joinRate'>): JoinQueue {
  let freePlaces = Math.max(MIN_PENDING_JOINS, Math.ceil(joinRate * MAX_BACKLOG_S));
  const waiting: (() => void)[] = [];
  return async (join) => {
    if (freePlaces > 0) freePlaces--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    return join().finally(() => {
      const next = waiting.shift();
      if (next) next();
      else freePlaces++;
    });
  };
}
