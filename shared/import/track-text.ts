import type { TrackFile } from '../track/format.ts';

/** A track file's text, with a line for each point, zone and prop. */
export function trackText(file: TrackFile): string {
  const members = Object.entries(file).map(([key, value]) => {
    const items = Array.isArray(value) ? value.map((item) => `    ${JSON.stringify(item)}`) : [];
    return `  "${key}": ${items.length > 0 ? `[\n${items.join(',\n')}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${members.join(',\n')}\n}\n`;
}

/** A name as an id, which is safe as a file name and in a URL. */
export function toId(name: string): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['track'];
  return [...words.join('-')].slice(0, 50).join('').replace(/-$/, '');
}
