export type Direction = readonly [x: number, y: number];

const CONTROLS = ':is(a[href], button, input, select, summary):not(:disabled, [tabindex="-1"])';

export function openDialog(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>('dialog[open]')].at(-1);
}

/** While a vehicle is being driven and no dialog covers it, sticks and arrows are not for menus. */
export function isDriving(): boolean {
  return document.querySelector('[data-driving="true"]') !== null && !openDialog();
}

/** How far `to` lies from `from` in a direction, with straying sideways counted heavily. Infinite if it is not that way. */
function distance(from: DOMRect, to: DOMRect, [x, y]: Direction): number {
  const gapX = Math.max(0, to.left - from.right, from.left - to.right);
  const gapY = Math.max(0, to.top - from.bottom, from.top - to.bottom);
  const centreX = (to.left + to.right - from.left - from.right) / 2;
  const centreY = (to.top + to.bottom - from.top - from.bottom) / 2;
  const ahead = x * centreX + y * centreY;
  if (ahead < (x ? from.width : from.height) / 2) return Infinity;
  return (x ? gapX + 4 * gapY : gapY + 4 * gapX) + Math.hypot(centreX, centreY) / 100;
}

/** Moves the focus to the nearest control in a direction. */
export function moveFocus(direction: Direction): void {
  const scope = openDialog() ?? document;
  const controls = [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => control.offsetWidth > 0);
  const focused = controls.find((control) => control === document.activeElement);
  const from = focused?.getBoundingClientRect();
  let best = {
    control: focused ?? controls.find((control) => control.matches('.primary')) ?? controls[0],
    distance: Infinity,
  };
  for (const control of from ? controls : []) {
    const away = distance(from as DOMRect, control.getBoundingClientRect(), direction);
    if (away < best.distance) best = { control, distance: away };
  }
  best.control?.focus({ focusVisible: true } as FocusOptions);
}

/** Steps the focused list, slider or number, as arrow keys would. False if the focus is on nothing of the kind. */
export function stepFocused(steps: number): boolean {
  const control = document.activeElement;
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = Math.min(control.length - 1, Math.max(0, control.selectedIndex + steps));
  } else if (control instanceof HTMLInputElement && ['range', 'number'].includes(control.type)) {
    control.stepUp(steps);
  } else {
    return false;
  }
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}
