import { type Bounds, boundsOf, type Point } from '#shared/math/geometry.ts';
import { clamp, lerp } from '#shared/math/scalar.ts';
import { turnBetween } from '#shared/math/trig.ts';

export const CAMERA_MODES = ['north-up', 'turning'] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

export interface Subject extends Point {
  vx: number;
  vy: number;
  heading: number;
}

export interface Framing {
  mode: CameraMode;
  widthPx: number;
  heightPx: number;
  /** No zooming and no shaking. */
  reducedMotion: boolean;
  /** Holds the subject near this point, in shares of the view's width and height, and does not look ahead. */
  spotlight?: Point;
}

/** How far the camera leans from straight down. */
const TILT_RAD: Record<CameraMode, number> = { 'north-up': 0.6, turning: 0.97 };
/** The side of a square with the view's area, so that no shape of screen sees more of the race than another. */
const SPAN_M = { rest: 52, fast: 75 };
const FAST_SPEED = 42;
/** The camera's distance, in heights of the view. It keeps the horizon out of sight at any tilt above. */
const DISTANCE_IN_HEIGHTS = 1.55;
/** How far from the middle of the screen to its edge a fast subject falls back. */
const LEAD_SHARE = 0.5;
const LEAD_MS = 420;
const ZOOM_MS = 900;
const TURN_MS = 260;
const GLIDE_MS = 180;
const SHAKE_MS = 110;
/** A subject that leaps (a respawn, another vehicle) is glided to, unless it went further than this. */
const MAX_GLIDE_M = 90;

/** A perspective camera that looks down on the point (`x`, `y`) of the ground. */
export class Camera {
  x = 0;
  y = 0;
  /** The heading that points up the screen. */
  rotationRad = 0;
  tiltRad = TILT_RAD['north-up'];
  distanceM = 1;
  /** At the middle of the screen. */
  pxPerM = 1;
  widthPx = 1;
  heightPx = 1;
  /** The screen's right, its up and the line of sight, as three unit vectors in the world. */
  readonly axes = new Float32Array(9);

  private spanM = SPAN_M.rest;
  private shakeM = 0;
  private readonly lead = { x: 0, y: 0 };
  private readonly glide = { x: 0, y: 0 };
  private readonly anchor = { x: 0, y: 0 };

  /** An `elapsedMs` of infinity cuts straight to the subject. With `leapt`, it is not where it was heading. */
  follow(subject: Subject, framing: Framing, elapsedMs: number, leapt = false): void {
    const ease = (timeMs: number): number => 1 - Math.exp(-elapsedMs / timeMs);

    const pace = framing.reducedMotion ? 0.8 : Math.min(Math.hypot(subject.vx, subject.vy) / FAST_SPEED, 1.15);
    this.spanM = lerp(this.spanM, lerp(SPAN_M.rest, SPAN_M.fast, pace), ease(ZOOM_MS));
    this.rotationRad += turnBetween(this.rotationRad, framing.mode === 'turning' ? subject.heading : 0) * ease(TURN_MS);
    this.tiltRad = lerp(this.tiltRad, TILT_RAD[framing.mode], ease(TURN_MS));
    this.frame(framing);

    const lead = this.leadFor(subject, framing);
    const glides = leapt && Math.hypot(this.anchor.x - subject.x, this.anchor.y - subject.y) < MAX_GLIDE_M;
    this.shakeM *= framing.reducedMotion ? 0 : 1 - ease(SHAKE_MS);
    for (const axis of ['x', 'y'] as const) {
      if (glides && !framing.reducedMotion) this.glide[axis] = this.anchor[axis] - subject[axis];
      this.glide[axis] *= 1 - ease(GLIDE_MS);
      this.lead[axis] = lerp(this.lead[axis], lead[axis], ease(LEAD_MS));
      this.anchor[axis] = subject[axis] + this.glide[axis];
      this[axis] = this.anchor[axis] + this.lead[axis] + this.shakeM * (2 * Math.random() - 1);
    }
  }

  shake(metres: number): void {
    this.shakeM = Math.max(this.shakeM, metres);
  }

  /** In pixels from the view's top left corner. */
  toScreen(x: number, y: number, heightM = 0): Point {
    const { axes } = this;
    const along = (row: number): number =>
      axes[row] * (x - this.x) + axes[row + 1] * (y - this.y) + axes[row + 2] * heightM;
    const scale = (this.pxPerM * this.distanceM) / Math.max(this.distanceM + along(6), 1);
    return { x: this.widthPx / 2 + along(0) * scale, y: this.heightPx / 2 - along(3) * scale };
  }

  toGround(xPx: number, yPx: number): Point {
    const { distanceM, tiltRad, rotationRad } = this;
    const upM = (this.heightPx / 2 - clamp(yPx, 0, this.heightPx)) / this.pxPerM;
    const aheadM = upM / (Math.cos(tiltRad) - (upM * Math.sin(tiltRad)) / distanceM);
    const rightM = ((xPx - this.widthPx / 2) / this.pxPerM) * (1 + (aheadM * Math.sin(tiltRad)) / distanceM);
    const [sin, cos] = [Math.sin(rotationRad), Math.cos(rotationRad)];
    return { x: this.x + rightM * cos + aheadM * sin, y: this.y + rightM * sin - aheadM * cos };
  }

  /** Whether any of the ground within `radiusM` of the point may be on screen. */
  sees(x: number, y: number, radiusM: number): boolean {
    const { axes } = this;
    const [dx, dy] = [x - this.x, y - this.y];
    const depthM = this.distanceM + axes[6] * dx + axes[7] * dy + radiusM * Math.sin(this.tiltRad);
    const halfMPerPx = depthM / this.distanceM / this.pxPerM / 2;
    return (
      Math.abs(axes[0] * dx + axes[1] * dy) - radiusM < this.widthPx * halfMPerPx &&
      Math.abs(axes[3] * dx + axes[4] * dy) - radiusM * Math.cos(this.tiltRad) < this.heightPx * halfMPerPx
    );
  }

  /** Holds all the ground that is on screen. */
  bounds(marginM: number): Bounds {
    const corners = [0, this.widthPx].flatMap((xPx) => [0, this.heightPx].map((yPx) => this.toGround(xPx, yPx)));
    return boundsOf(corners, marginM);
  }

  private frame({ widthPx, heightPx }: Framing): void {
    this.widthPx = widthPx;
    this.heightPx = heightPx;
    this.pxPerM = Math.sqrt(widthPx * heightPx) / this.spanM;
    this.distanceM = DISTANCE_IN_HEIGHTS * Math.max(heightPx / this.pxPerM, 0.75 * this.spanM);
    const [sin, cos] = [Math.sin(this.rotationRad), Math.cos(this.rotationRad)];
    const [lean, drop] = [Math.sin(this.tiltRad), Math.cos(this.tiltRad)];
    this.axes.set([cos, sin, 0, sin * drop, -cos * drop, lean, sin * lean, -cos * lean, -drop]);
  }

  private leadFor({ vx, vy }: Subject, { mode, spotlight }: Framing): Point {
    if (spotlight) {
      const { x, y } = this.toGround(spotlight.x * this.widthPx, spotlight.y * this.heightPx);
      return { x: this.x - x, y: this.y - y };
    }
    const reach = (sizePx: number): number => (LEAD_SHARE * sizePx) / 2 / this.pxPerM;
    if (mode === 'turning') {
      const aheadM = 1.15 * reach(this.heightPx);
      return { x: aheadM * Math.sin(this.rotationRad), y: -aheadM * Math.cos(this.rotationRad) };
    }
    const perSpeed = 1 / Math.max(Math.hypot(vx, vy), 0.7 * FAST_SPEED);
    return { x: vx * perSpeed * reach(this.widthPx), y: vy * perSpeed * reach(this.heightPx) };
  }
}
