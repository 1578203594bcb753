import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import proxyAddr from 'proxy-addr';
import { isSameSecret } from '../admin/token.ts';
import type { Config } from '../config.ts';
import { addressKey } from './address.ts';
import { Allowance, Holdings } from './allowance.ts';
import { Refused } from './refused.ts';

const WRONG_TOKENS_PER_MINUTE = 20;
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/i;

export interface Visitor {
  address: string;
  /** The admin token lifts the limits per address. */
  isAdmin: boolean;
}

/** Every connection, request and socket upgrade passes here before anything else reads it. */
export class Gate {
  readonly isProxy: (address: string, hop: number) => boolean;
  private readonly connections = new Holdings();
  private readonly releases = new WeakMap<Duplex, () => void>();
  private readonly requests: Allowance;
  private readonly wrongTokens = new Allowance(WRONG_TOKENS_PER_MINUTE, 60, 'wrong admin tokens');

  constructor(
    private readonly config: Config,
    private readonly adminToken: string,
  ) {
    this.isProxy = proxyAddr.compile(config.trustProxy ?? []);
    this.requests = new Allowance(config.maxRequestsPerAddress, 10, 'requests');
  }

  admitConnection(socket: Socket): void {
    if (this.isProxy(socket.remoteAddress ?? '', 0)) return;
    const address = addressKey(socket.remoteAddress);
    if (this.connections.of(address) >= this.config.maxConnectionsPerAddress) {
      throw new Refused(429, 'Too many open connections from your address.');
    }
    const release = this.connections.take(address);
    this.releases.set(socket, release);
    socket.once('close', release);
  }

  /** Stops counting a connection: it is the host's own, or now a player, and players have their own limit. */
  exempt(socket: Duplex): void {
    this.releases.get(socket)?.();
  }

  admitRequest(request: IncomingMessage): Visitor {
    if (!request.url?.startsWith('/')) throw new Refused(400, 'The request target must be a path.');
    if (!HOST.test(request.headers.host ?? 'none')) throw new Refused(400, 'The Host header is not a host name.');
    const address = addressKey(proxyAddr(request, this.isProxy));
    const token = request.headers.authorization?.match(/^Bearer +(.+)/i)?.[1];
    if (token !== undefined && this.isAdminToken(token, address)) {
      this.exempt(request.socket);
      return { address, isAdmin: true };
    }
    this.requests.spend(address);
    return { address, isAdmin: false };
  }

  /** Browsers name the page's site in `Origin`. Other programs send none, and carry no one else's standing. */
  checkOrigin(request: IncomingMessage): void {
    const { origin, host, 'x-forwarded-host': forwardedHost } = request.headers;
    if (origin === undefined || this.config.allowOrigin?.includes(origin)) return;
    const isForwarded = forwardedHost && this.isProxy(request.socket.remoteAddress ?? '', 0);
    const ownHost = isForwarded ? String(forwardedHost).split(',')[0].trim() : host;
    if (URL.canParse(origin) && new URL(origin).host === ownHost?.toLowerCase()) return;
    throw new Refused(
      403,
      'Pages of another site may not use this server. Its host can allow one with --allow-origin.',
    );
  }

  private isAdminToken(token: string, address: string): boolean {
    // Checked first, or a right guess would stand out among the refused ones.
    this.wrongTokens.check(address);
    if (isSameSecret(token, this.adminToken)) return true;
    this.wrongTokens.spend(address);
    return false;
  }
}
