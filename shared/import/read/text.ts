import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { TrackError } from '../../track/kinds.ts';
import { refuseLargeFile } from '../limits.ts';

const DECLARED_ENCODING = /^<\?xml[^>]*encoding=["'](iso-8859-(?:[1-9]|15)|windows-125[0-8])["']/i;
/** Files that people take for importable, by their first bytes. */
const OTHER_KINDS: [RegExp, string][] = [
  [/^.{8}\.FIT/s, 'This is a FIT recording. Export it as GPX or TCX.'],
  [/^(%PDF|\x89PNG|.{6}(JFIF|Exif))/s, 'The file is a picture or a PDF, not text. Trace it, and save it as SVG.'],
];

/** A file's text, without its byte-order mark and the space around it. */
export function readText(bytes: Uint8Array): string {
  refuseLargeFile(bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  for (const [signature, refusal] of OTHER_KINDS) if (signature.test(start)) throw new TrackError(refusal);
  const text = legacyHookDecode(bytes, DECLARED_ENCODING.exec(start)?.[1]);
  if (!/\S/.test(text)) throw new TrackError('The file is empty.');
  if (text.includes('\0')) throw new TrackError('The file is not text, or is UTF-16 without a byte-order mark.');
  return text;
}

/** Also where a comment or a code fence comes first, so that the refusal can say so. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\{|\[\s*[[{\]])/.test(text) || /^\s*\{\s*"/m.test(text.slice(0, 500));
}

export function readJson(text: string): unknown {
  if (!/^\s*[[{]/.test(text))
    throw new TrackError('The file is not valid JSON: remove the comment or text before the first "{".');
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /position (\d+)$/.exec(message);
    const line = position ? ` (line ${text.slice(0, Number(position[1])).split('\n').length})` : '';
    throw new TrackError(`The file is not valid JSON: ${message.replace(/\s+/g, ' ')}${line}.`);
  }
}
