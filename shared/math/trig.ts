// Engines disagree on the last bits of `Math.sin` and its kin. These use only arithmetic that IEEE 754 fixes, and
// are accurate to 1e-9, well past the float32 that the world keeps.

export const TAU = 2 * Math.PI;
export const RAD_PER_DEG = Math.PI / 180;
const QUARTER_TURN = Math.PI / 2;

/** The same direction, in [-pi, pi]. */
export function wrapAngle(rad: number): number {
  return rad > Math.PI || rad < -Math.PI ? rad - TAU * Math.round(rad / TAU) : rad;
}

export function sin(rad: number): number {
  const wrapped = wrapAngle(rad);
  const x = wrapped > QUARTER_TURN ? Math.PI - wrapped : wrapped < -QUARTER_TURN ? -Math.PI - wrapped : wrapped;
  const xx = x * x;
  const tail = 1 / 362_880 + xx * (-1 / 39_916_800 + xx * (1 / 6_227_020_800));
  return x * (1 + xx * (-1 / 6 + xx * (1 / 120 + xx * (-1 / 5040 + xx * tail))));
}

export function cos(rad: number): number {
  return sin(rad + QUARTER_TURN);
}

/** For a slope in [0, 1]. Two halvings of the angle bring it to where the series is short. */
function atan(slope: number): number {
  const half = slope / (1 + Math.sqrt(1 + slope * slope));
  const x = half / (1 + Math.sqrt(1 + half * half));
  const xx = x * x;
  return 4 * x * (1 + xx * (-1 / 3 + xx * (1 / 5 + xx * (-1 / 7 + xx * (1 / 9 + xx * (-1 / 11))))));
}

export function atan2(y: number, x: number): number {
  const across = Math.abs(y);
  const along = Math.abs(x);
  const acute = across > along ? QUARTER_TURN - atan(along / across) : along === 0 ? 0 : atan(across / along);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** The heading of a vector: 0 points up (toward -y) and headings grow clockwise. Forward is (sin, -cos). */
export function headingOf(x: number, y: number): number {
  return atan2(x, -y);
}

/** The shorter turn from one heading to another; positive is clockwise. */
export function turnBetween(fromRad: number, toRad: number): number {
  return wrapAngle(toRad - fromRad);
}
