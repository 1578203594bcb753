import { signal } from '@preact/signals';

const NAMES: Record<string, string> = { ArrowUp: '▲', ArrowDown: '▼', ArrowLeft: '◄', ArrowRight: '►' };

/** What is printed on each physical key of this keyboard, as far as is known. */
const printed = signal(new Map<string, string>());

export function keyLabel(code: string): string {
  const plain = code.replace(/^(Key|Digit)/, '').replace(/^(.+)(Left|Right)$/, '$2 $1');
  return NAMES[code] ?? printed.value.get(code)?.toUpperCase() ?? plain;
}

type WithKeyboard = Navigator & { keyboard?: { getLayoutMap(): Promise<Iterable<[string, string]>> } };

/** Few browsers tell the layout, and none on plain HTTP, so it is also learnt from the keys that are pressed. */
export function learnKeyLabels(): void {
  (navigator as WithKeyboard).keyboard?.getLayoutMap().then(
    (layout) => {
      printed.value = new Map(layout);
    },
    () => {},
  );
  addEventListener('keydown', ({ code, key, shiftKey, altKey }) => {
    const isNews = /^\S$/u.test(key) && !shiftKey && !altKey && printed.peek().get(code) !== key;
    if (isNews) printed.value = new Map(printed.peek()).set(code, key);
  });
}
