import { SaxesParser } from 'saxes';
import { TrackError } from '../../track/kinds.ts';
import { refuseDeepNesting } from '../limits.ts';
import type { Drawing } from './drawing.ts';

export type Attributes = Record<string, string | undefined>;

/** Takes one XML format's elements as they stream by; a 20 MB recording would need over a gigabyte as a DOM. */
export interface XmlReader {
  open(name: string, attributes: Attributes): void;
  close(name: string, text: string, parent: string | undefined): void;
  finish(): Drawing;
}

/** Slips that lose no data, and that drawing programs and GPS tools really make. */
const HARMLESS = /undefined entity|XML declaration must be at the start|processing instructions are not allowed/;

/** The parser would read a bare `&` in a name or a link as the start of an entity, up to the next semicolon. */
const withAmpersandsEscaped = (text: string): string =>
  text.replace(/<!\[CDATA\[.*?(?:\]\]>|$)|&(?![#\w.-]+;)/gs, (found) => (found === '&' ? '&amp;' : found));

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Reads `text` with the reader that its root element names. */
export function readXml(text: string, readers: Map<string, () => XmlReader>): Drawing {
  const parser = new SaxesParser();
  const parents: string[] = [];
  let reader: XmlReader | undefined;
  let content = '';
  const addText = (more: string): void => {
    content += more;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', ({ message }) => {
    if (HARMLESS.test(message)) return;
    throw new TrackError(`The XML is damaged or cut short at line ${parser.line}: ${message.replace(/^[\d:]+ /, '')}`);
  });
  parser.on('opentag', (tag) => {
    const name = withoutPrefix(tag.name);
    reader ??= readers.get(name)?.();
    if (!reader) throw new TrackError(`This is <${name.slice(0, 40)}> markup, not GPX, KML, TCX or SVG.`);
    refuseDeepNesting(parents.push(name));
    content = '';
    reader.open(name, tag.attributes);
  });
  parser.on('closetag', () => reader?.close(parents.pop() ?? '', content, parents.at(-1)));
  parser.write(withAmpersandsEscaped(text)).close();
  if (!reader) throw new TrackError('The XML holds no elements.');
  return reader.finish();
}
