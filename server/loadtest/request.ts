import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import type { Target } from './plan.ts';

export const ANSWER_TIMEOUT_MS = 10_000;

export interface Answer {
  status: number;
  text: string;
}

/** A GET, or with `body` a POST. It costs a fraction of a `fetch`, and follows no redirect to another host. */
export async function ask({ url, token }: Target, path: string, body?: object): Promise<Answer> {
  const send = url.startsWith('https:') ? httpsRequest : httpRequest;
  const headers = { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) };
  const options = { method: body ? 'POST' : 'GET', headers, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(new URL(path, url), options, resolve).on('error', reject).end(JSON.stringify(body));
    });
    return { status: response.statusCode ?? 0, text: await text(response) };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(options.signal.aborted ? `no answer in ${ANSWER_TIMEOUT_MS / 1000} s` : (code ?? message));
  }
}

/** Nothing, for a body such as a proxy's error page. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
