/** `npm` and `npx` pass a Ctrl-C on to a process that has just had it from the terminal. */
const SAME_SIGNAL_MS = 300;

/** Calls `first` on the first Ctrl-C or SIGTERM, and `again` on each later one. */
export function onStopSignal(first: () => void, again: () => void): void {
  let firstAtMs: number | undefined;
  const onSignal = (): void => {
    if (firstAtMs === undefined) {
      firstAtMs = performance.now();
      first();
    } else if (performance.now() - firstAtMs > SAME_SIGNAL_MS) again();
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}
