import svgpath from 'svgpath';
import { TrackError } from '../../track/kinds.ts';
import { refuseManyPoints } from '../limits.ts';

const NUMBER = /[\s,]*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy;
const FLAG = /[\s,]*[01]/y;
const ARC = [NUMBER, NUMBER, NUMBER, FLAG, FLAG, NUMBER, NUMBER];
const NUMBERS_TAKEN: Record<string, number> = { h: 1, v: 1, m: 2, l: 2, t: 2, s: 4, q: 4, c: 6, a: 7 };
const SEGMENTS_A_RUN = 100;

/** Repeats a command's letter now and then: svgpath takes quadratic time over a long run of numbers without one. */
function inShortRuns(data: string): string {
  let segments = 0;
  return data.replace(/[mlhvcsqta][^mlhvcsqtaz]*/gi, (run) => {
    const command = run[0].toLowerCase();
    const taken = NUMBERS_TAKEN[command];
    const letter = run[0] === 'M' ? 'L' : run[0] === 'm' ? 'l' : run[0];
    const parts: string[] = [];
    let from = 0;
    for (let count = 0, at = 1; ; count++) {
      const token = command === 'a' ? ARC[count % taken] : NUMBER;
      token.lastIndex = at;
      if (!token.test(run)) break;
      if (count % taken === 0) refuseManyPoints(++segments);
      if (count > 0 && count % (taken * SEGMENTS_A_RUN) === 0) {
        parts.push(run.slice(from, at));
        from = at + run.slice(at, token.lastIndex).search(/[^\s,]/);
      }
      at = token.lastIndex;
    }
    return [...parts, run.slice(from)].join(letter);
  });
}

/** Path data in absolute coordinates, with only lines and Bézier curves. */
export function parsePath(data: string, transform: string): ReturnType<typeof svgpath> {
  const path = svgpath(inShortRuns(data));
  if (path.err) throw new TrackError(`A path is damaged: ${path.err.replace('SvgPath: ', '')}.`);
  return path.abs().unshort().unarc().transform(transform);
}
