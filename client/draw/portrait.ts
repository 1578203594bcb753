import { HANDLING } from '#shared/sim/handling.ts';
import { DAYLIGHT, TO_SUN } from './models/stamp.ts';
import { restingStance, stampVehicle } from './models/vehicles.ts';
import { QUAD_WORDS, Quads, VERTEX_WORDS } from './quads.ts';

const TILT_RAD = 1.05;
const [LEAN, DROP] = [Math.sin(TILT_RAD), Math.cos(TILT_RAD)];
/** Each pixel is the mean of this many samples a side. */
const SAMPLES = 2;
const SHADOW = 0x40000000;
const SHADOW_NEARNESS = -100;

/** On the picture, and toward the viewer. */
type Corner = readonly [x: number, y: number, nearness: number];

/** Parts of a model pass through each other, so no order of painting is right: this keeps a depth for each pixel. */
function fillTriangle(image: ImageData, depths: Float32Array, [a, b, c]: readonly Corner[], colour: number): void {
  const pixels = new Int32Array(image.data.buffer);
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  if (area >= 0) return;
  const first = (axis: number): number => Math.max(Math.ceil(Math.min(a[axis], b[axis], c[axis])), 0);
  const left = first(0);
  const right = Math.min(Math.max(a[0], b[0], c[0]), image.width - 1);
  const bottom = Math.min(Math.max(a[1], b[1], c[1]), image.height - 1);
  for (let y = first(1); y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const toB = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / area;
      const toC = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / area;
      const nearness = a[2] + toB * (b[2] - a[2]) + toC * (c[2] - a[2]);
      const at = y * image.width + x;
      if (toB < 0 || toC < 0 || toB + toC > 1 || nearness < depths[at]) continue;
      depths[at] = nearness;
      pixels[at] = colour;
    }
  }
}

/** Fills a canvas with a picture of a vehicle on a clear background. It needs no WebGL. */
export function paintPortrait(canvas: HTMLCanvasElement, presetIndex: number, colour: number, headingRad = 2.2): void {
  const preset = HANDLING.presets[presetIndex];
  const quads = new Quads();
  stampVehicle(quads, preset, { ...restingStance(0, 0, headingRad, colour), steer: 0.5 }, DAYLIGHT);
  const image = new ImageData(canvas.width * SAMPLES, canvas.height * SAMPLES);
  const depths = new Float32Array(image.width * image.height).fill(-Infinity);
  const pxPerM = Math.min(image.width / 1.5, image.height) / { car: 3.7, tank: 4.7, runner: 3.1 }[preset.class];
  const middleM = preset.class === 'car' ? 0.6 : 1.05;
  const project = (x: number, y: number, z: number, nearness = y * LEAN + z * DROP): Corner => [
    image.width / 2 + x * pxPerM,
    image.height / 2 + (y * DROP - (z - middleM) * LEAN) * pxPerM,
    nearness,
  ];
  for (let at = 0; at < quads.words; at += QUAD_WORDS) {
    const points = [0, 1, 2, 3].map((corner) => quads.floats.subarray(at + corner * VERTEX_WORDS));
    const solid = points.map(([x, y, z]) => project(x, y, z));
    const shadow = points.map(([x, y, z]) =>
      project(x - (z * TO_SUN[0]) / 2, y - (z * TO_SUN[1]) / 2, 0, SHADOW_NEARNESS),
    );
    for (const [[a, b, c, d], fill] of [
      [shadow, SHADOW],
      [solid, quads.colours[at + 5]],
    ] as const) {
      fillTriangle(image, depths, [a, b, c], fill);
      fillTriangle(image, depths, [a, c, d], fill);
    }
  }
  const large = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  large.getContext('2d')?.putImageData(image, 0, 0);
  const context = canvas.getContext('2d');
  context?.clearRect(0, 0, canvas.width, canvas.height);
  context?.drawImage(large, 0, 0, canvas.width, canvas.height);
}
