import type { Attributes } from './xml.ts';

// The little of SVG's styling that moves or hides a shape.

const HIDDEN = /display\s*:\s*none/;
const STYLED_TRANSFORM = /(?:^|[;\s])transform\s*:([^;]*)/;
const TRANSFORM = /\b(matrix|translate|scale|rotate|skew)([XY]?)\s*\(([^()]*)\)/g;

export const size = (text: string | undefined): number => Number.parseFloat(text ?? '') || 0;

/** The classes that a style sheet hides, which is how Illustrator saves a hidden layer. */
export function hiddenClasses(sheet: string): string[] {
  return sheet.split('}').flatMap((rule) => {
    const [selectors, declarations = ''] = rule.split('{');
    return HIDDEN.test(declarations)
      ? selectors.split(',').flatMap((one) => /^\.([\w-]+)$/.exec(one.trim())?.[1] ?? [])
      : [];
  });
}

export function isHidden(at: Attributes, classes: ReadonlySet<string>): boolean {
  const isClassHidden = at.class?.split(/\s+/).some((name) => classes.has(name)) ?? false;
  return at.display === 'none' || HIDDEN.test(at.style ?? '') || isClassHidden;
}

/** An element's transform in the attribute's syntax, though its style may give it in that of CSS. */
export function transformOf(at: Attributes): string {
  const given = STYLED_TRANSFORM.exec(at.style ?? '')?.[1] ?? at.transform ?? '';
  const steps = [...given.matchAll(TRANSFORM)].map(([, name, axis, list]) => {
    const values = list
      .replace(/px|deg/g, '')
      .replace(/^\s*([-\d.]+)(turn|rad)/, (_, angle, unit) => `${angle * (unit === 'turn' ? 360 : 180 / Math.PI)}`);
    const other = name === 'scale' ? 1 : 0;
    // Shares and other units need a layout. They only move a shape, so its form is still right.
    if (/%|[a-z]{2}/i.test(values)) return '';
    if (!axis || name === 'skew') return `${name}${axis}(${values})`;
    return axis === 'X' ? `${name}(${values} ${other})` : `${name}(${other} ${values})`;
  });
  return steps.join(' ');
}

/** Fits the `viewBox` of a symbol or an inner picture into the middle of the size that it is given. */
export function viewBoxTransform({ viewBox = '' }: Attributes, frame: Attributes): string {
  const [x, y, width, height] = viewBox
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const [toWidth, toHeight] = [frame.width, frame.height].map((text) => (text?.endsWith('%') ? 0 : size(text)));
  const scale = Math.min(toWidth / width, toHeight / height);
  if (!(scale > 0 && Number.isFinite(scale))) return '';
  return `translate(${toWidth / 2} ${toHeight / 2}) scale(${scale}) translate(${-x - width / 2} ${-y - height / 2})`;
}
