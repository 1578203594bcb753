import { Key } from '#shared/sim/keys.ts';
import { device } from './device.ts';
import { activeGamepad, Pad } from './gamepad.ts';
import { type Direction, isDriving, moveFocus, openDialog, stepFocused } from './menu-focus.ts';
import { Stick } from './stick.ts';

const WAYS: readonly { code: string; button: number; key: number; direction: Direction }[] = [
  { code: 'ArrowUp', button: Pad.up, key: Key.up, direction: [0, -1] },
  { code: 'ArrowDown', button: Pad.down, key: Key.down, direction: [0, 1] },
  { code: 'ArrowLeft', button: Pad.left, key: Key.left, direction: [-1, 0] },
  { code: 'ArrowRight', button: Pad.right, key: Key.right, direction: [1, 0] },
];
const POLL_MS = 16;
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 120;

/** Sent to the window when a gamepad's Start button is pressed. */
export const MENU_EVENT = 'hairpin-menu';

function press(button: number): void {
  if (button === Pad.start && !openDialog()) dispatchEvent(new Event(MENU_EVENT));
  else if (button === Pad.start || button === Pad.b) goBack();
  else if (button === Pad.a && document.activeElement === document.body) moveFocus([0, 1]);
  else if (button === Pad.a) (document.activeElement as HTMLElement).click();
  const direction = WAYS.find((way) => way.button === button)?.direction;
  if (direction && !(direction[0] && stepFocused(direction[0]))) moveFocus(direction);
}

function goBack(): void {
  const dialog = openDialog();
  if (dialog) dialog.close();
  else document.querySelector<HTMLElement>('a[aria-label="Back"]')?.click();
}

class GamepadMenus {
  private readonly stick = new Stick();
  /** By held button: when it next repeats. */
  private readonly repeatAtMs = new Map<number, number>();

  poll(pad: Gamepad | undefined, nowMs: number): void {
    const tilted = this.stick.walk(pad?.axes[0] ?? 0, pad?.axes[1] ?? 0);
    for (const button of Object.values(Pad)) {
      const way = WAYS.find((candidate) => candidate.button === button);
      const dueMs = this.repeatAtMs.get(button);
      const held = pad?.buttons[button]?.pressed || tilted & (way?.key ?? 0);
      if (!held) this.repeatAtMs.delete(button);
      if (!held || nowMs < (dueMs ?? 0)) continue;
      // A button held since the race must not act on the results that follow it.
      const driving = isDriving();
      const delayMs = dueMs === undefined ? REPEAT_AFTER_MS : REPEAT_EVERY_MS;
      this.repeatAtMs.set(button, way && !driving ? nowMs + delayMs : Infinity);
      device.value = 'gamepad';
      if (!driving || button === Pad.start) press(button);
    }
  }
}

/** Lets arrow keys and a gamepad work every menu. */
export function startMenuInput(): void {
  addEventListener('keydown', (event) => {
    const direction = WAYS.find(({ code }) => code === event.code)?.direction;
    const onButton = event.target instanceof Element && event.target.matches('a.button, button.button');
    if (!direction || !onButton || event.repeat || event.altKey || event.defaultPrevented || isDriving()) return;
    event.preventDefault();
    moveFocus(direction);
  });
  const menus = new GamepadMenus();
  const poll = (): void => menus.poll(document.hasFocus() ? activeGamepad() : undefined, performance.now());
  addEventListener('gamepadconnected', () => setInterval(poll, POLL_MS), { once: true });
}
