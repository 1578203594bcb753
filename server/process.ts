import type { RunningServer } from './server.ts';
import { onStopSignal } from './signals.ts';

/** The first SIGTERM or Ctrl-C lets races finish, and a second one ends them. */
export function superviseProcess({ log, stop, hurry }: RunningServer): void {
  // Rooms catch their own faults. One that slips through must still not end every other race.
  process.on('uncaughtException', (error) => log.error({ err: error }, 'uncaught exception'));
  // With its reader gone, each attempt to log that would fail again.
  process.stderr.on('error', () => {});

  const stopAndExit = (): void => {
    stop().then(
      () => process.exit(0),
      (error) => {
        log.error({ err: error }, 'could not stop cleanly');
        process.exit(1);
      },
    );
  };
  onStopSignal(stopAndExit, hurry);
}
