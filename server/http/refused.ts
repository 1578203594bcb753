import type { ErrorRequestHandler } from 'express';
import type { Logger } from 'pino';
import { ZodError } from 'zod';

/** A request that we turn down on purpose. The message is written for the player, and `code` is the HTTP status. */
export class Refused extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** What to tell the sender about an error, or nothing if the fault is ours. */
export function asRefusal(error: unknown): Refused | undefined {
  if (error instanceof Refused) return error;
  if (error instanceof ZodError) {
    const [{ path, message }] = error.issues;
    return new Refused(400, path.length > 0 ? `${path.join('.')}: ${message}` : message);
  }
  // Express and its body parsers mark the sender's faults with a status.
  const { status, message, limit } = Object(error);
  if (status === 413) return new Refused(413, `The request is larger than the limit of ${limit} bytes.`);
  return status >= 400 && status < 500 ? new Refused(status, message) : undefined;
}

export function answerErrors(log: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = asRefusal(error);
    // The path alone: a query may hold a token.
    if (!refusal) log.error({ err: error, method: request.method, path: request.path }, 'a request failed');
    if (response.headersSent) return void response.destroy();
    // They may have been set for the file that could not be sent.
    for (const name of ['Content-Encoding', 'Content-Type', 'Cache-Control']) response.removeHeader(name);
    if (refusal?.retryAfterSeconds) response.set('Retry-After', String(refusal.retryAfterSeconds));
    response.status(refusal?.code ?? 500).json({ error: refusal?.message ?? 'Something went wrong on the server.' });
  };
}
