import type { Point } from './load.ts';
import { progressLine } from './summary.ts';

const LOGGED_EVERY_S = 5;

export interface Progress {
  show(point: Point): void;
  end(): void;
}

/** On a terminal, one line that changes every second, and stays when the activity changes. In a log, a line now and then. */
export function createProgress(stream: NodeJS.WriteStream): Progress {
  let last: Point | undefined;
  let points = 0;
  const erase = (): void => void (stream.isTTY && stream.write('\r\x1b[K'));
  return {
    show(point: Point): void {
      const hasMovedOn = last?.activity === 'measuring' && point.activity === 'joining';
      last = point;
      if (stream.isTTY) {
        if (hasMovedOn) stream.write('\n');
        erase();
        stream.write(progressLine(point).slice(0, (stream.columns || Infinity) - 1));
      } else if (++points % LOGGED_EVERY_S === 0) {
        stream.write(`${progressLine(point)}\n`);
      }
    },
    end: erase,
  };
}
