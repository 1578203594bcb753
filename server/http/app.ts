import express, { type Express, type RequestHandler, type Response, Router } from 'express';
import helmet, { strictTransportSecurity } from 'helmet';
import type { Logger } from 'pino';
import proxyAddr from 'proxy-addr';
import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import type { Config } from '../config.ts';
import { clientFiles } from './client-files.ts';
import type { Gate, Visitor } from './gate.ts';
import { answerErrors, Refused } from './refused.ts';

/** The listener has put it there. */
export const visitorOf = (response: Response): Visitor => response.locals.visitor;

export const adminOnly: RequestHandler = (request, response, next) => {
  if (visitorOf(response).isAdmin) return next();
  response.set('WWW-Authenticate', 'Bearer');
  if (/^Bearer /i.test(request.get('authorization') ?? '')) throw new Refused(401, 'That is not the admin token.');
  throw new Refused(401, 'This needs the admin token, as "Authorization: Bearer TOKEN".');
};

/** Headers that also work over plain HTTP on a LAN, where browsers reject or misapply the ones left out. */
const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'self'"],
    },
  },
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  strictTransportSecurity: false,
});
const httpsOnly = strictTransportSecurity({ includeSubDomains: false });

function admit(gate: Gate): RequestHandler {
  return (request, response, next) => {
    Object.defineProperty(request, 'ip', { value: visitorOf(response).address });
    if (request.method !== 'GET' && request.method !== 'HEAD') gate.checkOrigin(request);
    next();
  };
}

/** Says so once if a nearby proxy has not been named, since all of its players then count as one address. */
function noteUnnamedProxy(gate: Gate, log: Logger): RequestHandler {
  const isNearby = proxyAddr.compile(['loopback', 'uniquelocal']);
  let isNoted = false;
  return ({ headers, socket: { remoteAddress: proxy = '' } }, _response, next) => {
    if (!isNoted && headers['x-forwarded-for'] && isNearby(proxy, 0) && !gate.isProxy(proxy, 0)) {
      isNoted = true;
      log.warn({ proxy }, 'ignoring X-Forwarded-For; if this is your proxy, name it with --trust-proxy');
    }
    next();
  };
}

function shareWith(origins: string[]): RequestHandler {
  return (request, response, next) => {
    const origin = request.get('origin') ?? '';
    response.vary('Origin');
    if (!origins.includes(origin)) return next();
    response.set({
      'Access-Control-Allow-Origin': origin,
      'Access-Control-Allow-Credentials': 'true',
      'Access-Control-Allow-Headers': `Authorization, Content-Type, ${IDENTITY_HEADER}`,
    });
    return request.method === 'OPTIONS' ? response.sendStatus(204) : next();
  };
}

/** A page's relative URLs resolve only from an address that ends in a slash, or in the page's own name. */
function pageAddresses(basePath: string): Router {
  const router = Router({ strict: true });
  if (basePath !== '/') router.get(['/', basePath.slice(0, -1)], (_request, response) => response.redirect(basePath));
  router.get([`${basePath}admin`, `${basePath}admin/`], (_request, response) =>
    response.redirect(`${basePath}admin.html`),
  );
  return router;
}

export interface AppParts {
  config: Config;
  gate: Gate;
  log: Logger;
  /** Health and metrics of this very process. */
  probes: Router;
  routes: Router[];
}

export function createApp({ config, gate, log, probes, routes }: AppParts): Express {
  const { basePath, allowOrigin, nodeName } = config;
  const app = express().set('trust proxy', gate.isProxy);
  app.use(securityHeaders, (request, response, next) => (request.secure ? httpsOnly(request, response, next) : next()));
  // Tells a host which process of a cluster gave an answer.
  app.use((_request, response, next) => {
    response.set('Hairpin-Node', nodeName);
    next();
  });
  if (allowOrigin) app.use(shareWith(allowOrigin));
  app.use(admit(gate), noteUnnamedProxy(gate, log), pageAddresses(basePath));
  for (const path of new Set(['/', basePath, `${basePath}nodes/${nodeName}`])) app.use(path, probes);
  app.use(basePath, ...routes, clientFiles());
  app.use(() => {
    throw new Refused(404, 'There is nothing at this address.');
  });
  return app.use(answerErrors(log));
}
