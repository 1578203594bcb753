import { once } from 'node:events';
import express from 'express';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { recordsRouter } from '#server/http/records.ts';
import { answerErrors } from '#server/http/refused.ts';
import { until } from '../support/process.ts';

test('one address holds only two large downloads at once, which keeps no small one waiting', async () => {
  const waiting = [];
  const db = {
    readReplaySize: async (id) => (id === 'large' ? 5e6 : 3),
    readReplayFile: async (id) =>
      id === 'large' ? new Promise((resolve) => waiting.push(resolve)) : Buffer.from('abc'),
  };
  const server = express().use(recordsRouter(db), answerErrors(pino())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const status = async (id) => (await fetch(`http://127.0.0.1:${server.address().port}/api/replays/${id}`)).status;

  for (let round = 0; round < 2; round++) {
    const held = [status('large'), status('large')];
    await until('both to be under way', () => waiting.length === 2);
    expect([await status('large'), await status('small')]).toEqual([429, 200]);
    for (const resolve of waiting.splice(0)) resolve(Buffer.from('abc'));
    expect(await Promise.all(held)).toEqual([200, 200]);
  }
});
