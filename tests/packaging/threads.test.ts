import { readdirSync } from 'node:fs';
import { getPriority } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { bean, csv } from '../support/circuits.ts';
import { startServer } from '../support/server.ts';

test("on Linux every thread gives way to the ticks' own, a worker that starts later too", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const { pid } = server.child;
  const helpers = () =>
    readdirSync(`/proc/${pid}/task`)
      .map(Number)
      .filter((id) => id !== pid);
  const atStart = helpers();
  expect((await fetch(`${server.url}api/tracks`, { method: 'POST', body: csv(bean()) })).ok).toBe(true);
  expect(helpers().length).toBeGreaterThan(atStart.length);
  expect(getPriority(pid)).toBe(getPriority());
  expect(helpers().filter((id) => getPriority(id) <= getPriority(pid))).toEqual([]);
});
