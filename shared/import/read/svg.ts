import { TrackError } from '../../track/kinds.ts';
import { refuseDeepNesting, refuseManyPoints } from '../limits.ts';
import { type Point, pointAt } from '../polyline.ts';
import type { Drawing, Line } from './drawing.ts';
import { parsePath } from './path-data.ts';
import { hiddenClasses, isHidden, size, transformOf, viewBoxTransform } from './svg-style.ts';
import type { Attributes, XmlReader } from './xml.ts';

interface SvgNode {
  name: string;
  attributes: Attributes;
  children: SvgNode[];
  /** Found once, since `use` can draw a node many times. */
  isHidden?: boolean;
  transform?: string;
}

const GROUPS = new Set(['svg', 'g', 'a', 'switch']);
const MAX_STEPS_PER_CURVE = 48;
/** The curves of a traced outline are many and tiny, and need few steps each. */
const STEPS_PER_PATH = 50_000;

function roundedBox(x: number, y: number, width: number, height: number, rx: number, ry: number): string {
  const [a, b] = [Math.min(rx, width / 2), Math.min(ry, height / 2)];
  const [h, v, arc] = [width - 2 * a, height - 2 * b, `a${a} ${b} 0 0 1`];
  return `M${x + a} ${y}h${h}${arc} ${a} ${b}v${v}${arc} ${-a} ${b}h${-h}${arc} ${-a} ${-b}v${-v}${arc} ${a} ${-b}z`;
}

const radii = (at: Attributes): [number, number] => [size(at.rx ?? at.ry ?? at.r), size(at.ry ?? at.rx ?? at.r)];

/** A rectangle that is not rounded into an oval. An icon's rounded corners take about a fifth of its side. */
function isBox({ name, attributes: at }: SvgNode): boolean {
  return name === 'rect' && 3 * Math.min(...radii(at)) < Math.min(size(at.width), size(at.height));
}

/** Any shape as path data. */
function pathData({ name, attributes: at }: SvgNode): string | undefined {
  const [rx, ry] = radii(at);
  if (name === 'path') return at.d === 'none' ? undefined : at.d;
  if (name === 'polyline' && at.points?.trim()) return `M${at.points}`;
  if (name === 'polygon' && at.points?.trim()) return `M${at.points}z`;
  if (name === 'line') return `M${size(at.x1)} ${size(at.y1)} ${size(at.x2)} ${size(at.y2)}`;
  if (name === 'rect') return roundedBox(size(at.x), size(at.y), size(at.width), size(at.height), rx, ry);
  if (name !== 'circle' && name !== 'ellipse') return undefined;
  return roundedBox(size(at.cx) - rx, size(at.cy) - ry, 2 * rx, 2 * ry, rx, ry);
}

/** The points after the first of a quadratic or cubic curve, given as x0, y0, x1, y1 and so on. */
function flattenCurve(controls: number[], maxSteps: number): Point[] {
  const order = controls.length / 2 - 1;
  let around = 0;
  for (let i = 0; i < 2 * order; i += 2) {
    around += Math.hypot(controls[i + 2] - controls[i], controls[i + 3] - controls[i + 1]);
  }
  const chord = Math.hypot(controls[2 * order] - controls[0], controls[2 * order + 1] - controls[1]);
  const steps = Math.floor(maxSteps * Math.sqrt(Math.max(0, 1 - chord / around) || 0)) + 1;
  return Array.from({ length: steps }, (_, step) => {
    const values = [...controls];
    for (let end = 2 * order; end > 0; end -= 2) {
      for (let i = 0; i < end; i++) values[i] += ((values[i + 2] - values[i]) * (step + 1)) / steps;
    }
    return pointAt(values[0], values[1]);
  });
}

/** Walks the drawn shapes of a picture and gathers a line for each subpath. */
class Tracer {
  readonly lines: Line[] = [];
  readonly boxes: Line[] = [];
  private work = 0;

  constructor(
    private readonly byId: Map<string, SvgNode>,
    private readonly hidden: ReadonlySet<string>,
  ) {}

  /** `user` holds the attributes of the `use` that draws this node, if one does. */
  visit(node: SvgNode, outerTransform: string, depth: number, user?: Attributes): void {
    refuseDeepNesting(depth);
    refuseManyPoints(++this.work);
    const { attributes: at } = node;
    node.isHidden ??= isHidden(at, this.hidden);
    if (node.isHidden) return;
    node.transform ??= transformOf(at);
    const transform = `${outerTransform} ${node.transform}`;
    const placed = `${transform} translate(${size(at.x)} ${size(at.y)})`;
    const isFramed = node.name === 'symbol' ? user !== undefined : node.name === 'svg' && depth > 1;
    if (isFramed || GROUPS.has(node.name)) {
      const frame = { width: user?.width ?? at.width, height: user?.height ?? at.height };
      const inner = isFramed ? `${placed} ${viewBoxTransform(at, frame)}` : transform;
      for (const child of node.children) this.visit(child, inner, depth + 1);
    }
    const used = node.name === 'use' && this.byId.get((at.href ?? at['xlink:href'] ?? '').slice(1));
    if (used) this.visit(used, placed, depth + 1, at);
    const data = pathData(node);
    if (data) this.trace(data, transform, at['inkscape:label'] ?? at.id ?? '', isBox(node) ? this.boxes : this.lines);
  }

  private trace(data: string, transform: string, name: string, into: Line[]): void {
    // Long path data costs time even where it draws nothing, and `use` can repeat it.
    this.work += (data.length + transform.length) / 200;
    refuseManyPoints(this.work);

    let points: Point[] = [];
    const path = parsePath(data, transform);
    const maxSteps = Math.min(MAX_STEPS_PER_CURVE, STEPS_PER_PATH / path.segments.length);
    path.iterate(([command, ...values], _, x, y) => {
      if (command === 'M') {
        points = [];
        into.push({ name, points });
      }
      const before = points.length;
      if (command === 'C' || command === 'Q') points.push(...flattenCurve([x, y, ...values], maxSteps));
      else if (command === 'Z') points.push(pointAt(points[0].x, points[0].y));
      else if (command === 'H') points.push(pointAt(values[0] ?? x, y));
      else if (command === 'V') points.push(pointAt(x, values[0] ?? y));
      else points.push(pointAt(values[0] ?? x, values[1] ?? y));
      this.work += points.length - before;
      refuseManyPoints(this.work);
    });
  }
}

export function svgReader(): XmlReader {
  const open: SvgNode[] = [{ name: 'g', attributes: {}, children: [] }];
  const byId = new Map<string, SvgNode>();
  const hidden = new Set<string>();
  let hasBitmap = false;
  let count = 0;
  return {
    open(name: string, attributes: Attributes): void {
      refuseManyPoints(++count);
      hasBitmap ||= name === 'image';
      const node = { name, attributes, children: [] };
      if (attributes.id) byId.set(attributes.id, node);
      open.at(-1)?.children.push(node);
      open.push(node);
    },
    close(name: string, text: string): void {
      if (name === 'style') for (const each of hiddenClasses(text)) hidden.add(each);
      open.pop();
    },
    finish(): Drawing {
      const tracer = new Tracer(byId, hidden);
      tracer.visit(open[0], '', 0);
      if (hasBitmap && tracer.lines.length === 0) {
        throw new TrackError('The SVG holds only a bitmap. Trace the circuit on it as a path.');
      }
      // Beside other shapes, a rectangle is the background or a frame.
      return { units: 'none', lines: tracer.lines.length > 0 ? tracer.lines : tracer.boxes };
    },
  };
}
