import { once } from 'node:events';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lanUrlRoute, serverUrls } from '#server/http/server-urls.ts';

vi.mock('node:os', () => ({
  networkInterfaces: () => ({
    lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
    wifi: [
      { address: 'fe80::1', family: 'IPv6', internal: false },
      { address: '192.0.2.5', family: 'IPv4', internal: false },
    ],
  }),
}));

const at = (address: string) => ({ address, port: 2567, family: '' });

test('a server on all addresses has a local and a LAN address, and any other has only its own', () => {
  expect(serverUrls(at('::'), '/race/')).toEqual({
    local: 'http://localhost:2567/race/',
    lan: ['http://192.0.2.5:2567/race/'],
  });
  expect(serverUrls(at('::1'), '/')).toEqual({ local: 'http://[::1]:2567/', lan: [] });
});

test('only a page on the machine itself is told the LAN address', async () => {
  const server = express()
    .use(lanUrlRoute('/', () => at('::')))
    .listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const ask = async (headers = {}) => {
    const [response] = await once(
      get(`http://127.0.0.1:${server.address().port}/api/lan-url`, { headers, agent: false }),
      'response',
    );
    return json(response);
  };
  expect(await ask()).toEqual({ url: 'http://192.0.2.5:2567/' });
  expect(await ask({ Host: 'race.example.org' })).toEqual({ url: null });
  expect(await ask({ 'X-Forwarded-For': '198.51.100.1' })).toEqual({ url: null });
});
