import { type AddressInfo, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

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
