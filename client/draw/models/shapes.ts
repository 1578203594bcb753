/** In a model x points right, y forward and z up, in metres. */
export type Vector = readonly [x: number, y: number, z: number];

/** Added to a colour: it is multiplied by the paint that the model is stamped in. */
export const PAINTED = 1 << 24;
/** Added to a colour: it shines, and takes no shade. */
export const GLOWING = 1 << 25;
export const PAINT = PAINTED | 0xffffff;
export const DARK_PAINT = PAINTED | 0xa8a8b8;

export interface Face {
  /** Four corners, anticlockwise from outside. */
  readonly corners: Float32Array;
  readonly normal: Float32Array;
  readonly colour: number;
}

export type Model = readonly Face[];

/** One colour, or one for each face by the ring that it starts from and its place round it. -1 leaves a face out. */
export type Skin = number | ((ring: number, side: number) => number);
export const NO_FACE = -1;

const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

function centreOf(points: readonly Vector[]): Vector {
  const mean = (axis: number): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1), mean(2)];
}

/** A flat convex polygon, seen from the side that `outward` points to. */
export function panel(points: readonly Vector[], colour: number, outward: Vector = [0, 0, 1]): Face[] {
  const faces: Face[] = [];
  for (let index = 1; index < points.length - 1 && colour !== NO_FACE; index += 2) {
    const quad = [points[0], points[index], points[index + 1], points[index + 2] ?? points[index + 1]];
    const [a, b] = [minus(quad[2], quad[0]), minus(quad[3], quad[1])];
    const cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    const size = Math.hypot(...cross);
    if (size < 1e-6) continue;
    const sign = cross[0] * outward[0] + cross[1] * outward[1] + cross[2] * outward[2] < 0 ? -1 : 1;
    faces.push({
      corners: new Float32Array((sign < 0 ? quad.reverse() : quad).flat()),
      normal: new Float32Array(cross.map((part) => (sign * part) / size)),
      colour,
    });
  }
  return faces;
}

/** Joins rings of points into a tube. `caps` are the colours of its first and last ends. */
export function loft(rings: readonly (readonly Vector[])[], skin: Skin, caps: readonly [number, number]): Face[] {
  const centres = rings.map(centreOf);
  const last = rings.length - 1;
  const sides = rings.slice(1).flatMap((to, ring) => {
    const from = rings[ring];
    const inside = centreOf([centres[ring], centres[ring + 1]]);
    return from.flatMap((_, side) => {
      const next = (side + 1) % from.length;
      const quad = [from[side], from[next], to[next], to[side]];
      return panel(quad, typeof skin === 'number' ? skin : skin(ring, side), minus(centreOf(quad), inside));
    });
  });
  return [
    ...sides,
    ...panel(rings[0], caps[0], minus(centres[0], centres[1])),
    ...panel(rings[last], caps[1], minus(centres[last], centres[last - 1])),
  ];
}

/** Stands on `at`, and has no underside. Its top is `taper` times its base. */
export function box(
  [x, y, z]: Vector,
  [width, length, height]: Vector,
  colour: number,
  top = colour,
  taper = 1,
): Face[] {
  const ring = (scale: number, atZ: number): Vector[] =>
    [-1, 1, 1, -1].map((right, corner) => [
      x + (right * width * scale) / 2,
      y + ((corner < 2 ? -1 : 1) * length * scale) / 2,
      atZ,
    ]);
  return loft([ring(1, z), ring(taper, z + height)], colour, [NO_FACE, top]);
}

/** Turns a profile of [radius, z] pairs, bottom first, round the z axis. `rough` moves each point in or out. */
export function lathe(
  profile: readonly (readonly [number, number])[],
  sides: number,
  skin: Skin,
  { top = typeof skin === 'number' ? skin : NO_FACE, bottom = NO_FACE, rough = (): number => 1 } = {},
): Face[] {
  const rings = profile.map(([radius, z]) =>
    Array.from({ length: sides }, (_, side): Vector => {
      const angle = (2 * Math.PI * (side + 0.5)) / sides;
      const reach = radius * rough();
      return [reach * Math.cos(angle), reach * Math.sin(angle), z];
    }),
  );
  return loft(rings, skin, [bottom, top]);
}

/** Applies a turn or a mirroring to a model, then moves it. */
export function moved(model: Model, by: Vector, turn = (point: Vector): Vector => point): Face[] {
  return model.flatMap(({ corners, normal, colour }) => {
    const points = [0, 3, 6, 9].map((at): Vector => {
      const [x, y, z] = turn([corners[at], corners[at + 1], corners[at + 2]]);
      return [x + by[0], y + by[1], z + by[2]];
    });
    return panel(points, colour, turn([normal[0], normal[1], normal[2]]));
  });
}

export const upToRight = ([x, y, z]: Vector): Vector => [z, y, -x];
export const upToForward = ([x, y, z]: Vector): Vector => [x, z, -y];

export function turnedBy(rad: number): (point: Vector) => Vector {
  const [sin, cos] = [Math.sin(rad), Math.cos(rad)];
  return ([x, y, z]) => [x * cos + y * sin, y * cos - x * sin, z];
}

/** A part and its mirror image on the other side. */
export function paired(model: Model): Face[] {
  return [...model, ...moved(model, [0, 0, 0], ([x, y, z]) => [-x, y, z])];
}
