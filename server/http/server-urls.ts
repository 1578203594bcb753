import { type AddressInfo, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { Router } from 'express';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[?::1\]?)$/;

export interface ServerUrls {
  local: string;
  /** Where other machines of the network find the server. */
  lan: string[];
}

export function serverUrls({ address, port }: AddressInfo, basePath: string): ServerUrls {
  const url = (host: string): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}${basePath}`;
  if (address !== '::' && address !== '0.0.0.0') return { local: url(address), lan: [] };
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const lan = interfaces.filter(({ family, internal }) => family === 'IPv4' && !internal);
  return { local: url('localhost'), lan: lan.map((each) => url(each.address)) };
}

/** Gives a host who plays on the server's own machine an address that friends can open. No one else is told it. */
export function lanUrlRoute(basePath: string, listeningOn: () => AddressInfo): Router {
  return Router().get('/api/lan-url', ({ ip = '', hostname, headers }, response) => {
    const isOwnMachine = LOOPBACK.test(ip) && LOOPBACK.test(hostname) && !headers['x-forwarded-for'];
    const [url = null] = isOwnMachine ? serverUrls(listeningOn(), basePath).lan : [];
    response.set('Cache-Control', 'no-store').json({ url });
  });
}
