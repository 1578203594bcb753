/** `1:02.345`, or `0:31.2` with one digit. Cut off, not rounded, as a stopwatch does. */
export function formatTime(ms: number, digits: 1 | 2 | 3 = 3): string {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = String(Math.floor(whole / 1000) % 60).padStart(2, '0');
  const fraction = String(whole % 1000).padStart(3, '0');
  return `${Math.floor(whole / 60_000)}:${seconds}.${fraction.slice(0, digits)}`;
}

/** `+1.234` or `−0.250`, with minutes from a minute on. */
export function formatGap(ms: number, digits: 1 | 2 | 3 = 3): string {
  return (ms < 0 ? '−' : '+') + formatTime(Math.abs(ms), digits).replace(/^0:0?/, '');
}

const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

export function ordinalSuffix(place: number): string {
  return SUFFIXES[ordinals.select(place)] ?? 'th';
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

const graphemes = new Intl.Segmenter();

/** The start of a text, counted in the characters that people see. */
export function clipText(text: string, maxCharacters: number): string {
  let count = 0;
  for (const { index } of graphemes.segment(text)) if (count++ === maxCharacters) return text.slice(0, index);
  return text;
}
