import { type Face, panel, type Vector } from './shapes.ts';

/** Each letter is strokes through points on a grid 2 wide and 4 high. */
const HAIRPIN = [
  ['00 04', '20 24', '02 22'],
  ['00 03 14 23 20', '01 21'],
  ['10 14'],
  ['00 04 24 22 02 20'],
  ['00 04 24 22 02'],
  ['10 14'],
  ['00 04 20 24'],
];
const LEFT_EDGES = [0, 3.4, 5.8, 8.2, 11.6, 14, 16.4];
const WIDTH = 18.4;
const WEIGHT = 0.4;
const SLANT = 0.2;

function stroke([ax, ay]: number[], [bx, by]: number[]): number[][] {
  const scale = WEIGHT / Math.hypot(bx - ax, by - ay);
  const [dx, dy] = [(bx - ax) * scale, (by - ay) * scale];
  // Square ends fill the corners; a diagonal's would stick out of them.
  const cap = dx === 0 || dy === 0 ? 1 : 0.2;
  return [
    [ax - cap * dx - dy, ay - cap * dy + dx],
    [ax - cap * dx + dy, ay - cap * dy - dx],
    [bx + cap * dx + dy, by + cap * dy - dx],
    [bx + cap * dx - dy, by + cap * dy + dx],
  ];
}

/** The game's name, centred on the origin and lying face up. */
export function logo(widthM: number, colour: number): Face[] {
  const scale = widthM / WIDTH;
  return HAIRPIN.flatMap((strokes, letter) =>
    strokes.flatMap((path) => {
      const points = path.split(' ').map(([x, y]) => [Number(x) + LEFT_EDGES[letter] - WIDTH / 2, Number(y) - 2]);
      return points.slice(1).flatMap((to, index) => {
        const corners = stroke(points[index], to).map(([x, y]): Vector => [(x + SLANT * y) * scale, y * scale, 0]);
        return panel(corners, colour);
      });
    }),
  );
}
