import type { RunningServer } from './server.ts';

/** `npm start` passes a Ctrl-C on to a process that has just had it from the terminal. */
const SAME_SIGNAL_MS = 300;

/** The first SIGTERM or Ctrl-C lets races finish, and a second one ends them. */
export function superviseProcess({ log, stop, hurry }: RunningServer): void {
  // Rooms catch their own faults. One that slips through must still not end every other race.
  process.on('uncaughtException', (error) => log.error({ err: error }, 'uncaught exception'));
  // With its reader gone, each attempt to log that would fail again.
  process.stderr.on('error', () => {});

  let firstSignalAtMs: number | undefined;
  const onSignal = (): void => {
    if (firstSignalAtMs !== undefined) {
      if (performance.now() - firstSignalAtMs > SAME_SIGNAL_MS) hurry();
      return;
    }
    firstSignalAtMs = performance.now();
    stop().then(
      () => process.exit(0),
      (error) => {
        log.error({ err: error }, 'could not stop cleanly');
        process.exit(1);
      },
    );
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}
