import { turnBetween } from '#shared/math/trig.ts';
import type { VehicleClass } from '#shared/sim/handling.ts';
import { Key, type KeyState, NO_KEYS, withAim } from '#shared/sim/keys.ts';
import { type Bindings, keysOf } from './bindings.ts';
import { activeGamepad, GamepadDriver } from './gamepad.ts';

/** The driver's vehicle as it is on the screen. */
export interface DrivenVehicle {
  class: VehicleClass;
  headingRad: number;
  turretRad: number;
  /** The heading in the world that points up the screen. */
  upRad: number;
  /** The heading in the world from the vehicle to a point of the screen. */
  headingTo(clientX: number, clientY: number): number;
}

const TURRET_KEYS = Key.turretLeft | Key.turretRight;
/** A shot leaves after its wind-up, so a finger's aim outlasts its tap. */
const TAP_AIM_MS = 500;
const CENTRED_RAD = 0.03;
/** Where keys type or choose, and do not drive. */
const TYPING = 'input, textarea, select, dialog';

/** Merges keyboard, pointer, gamepad and touch controls into one key state, and reports each change of it at once. */
export class DriverInput {
  private readonly heldCodes = new Set<string>();
  private readonly touches = new Map<string, KeyState>();
  private readonly gamepad = new GamepadDriver();
  private readonly listeners = new AbortController();
  private pointer: { clientX: number; clientY: number; untilMs: number } | undefined;
  private pointerFiring = false;
  private aimed = false;
  private vehicle: DrivenVehicle | undefined;
  private reported = NO_KEYS;

  constructor(
    private readonly bindings: () => Bindings,
    private readonly onKeys: (keys: KeyState) => void,
  ) {
    const options = { signal: this.listeners.signal };
    addEventListener('keydown', (event) => this.keyDown(event), options);
    addEventListener('keyup', (event) => this.keyUp(event), options);
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      addEventListener(type, (event) => this.point(event), options);
    }
    // No key-up comes for a key that is let go elsewhere.
    addEventListener('blur', () => this.release(), options);
    addEventListener('contextmenu', () => this.touches.size === 0 && this.release(), options);
    addEventListener('focusin', ({ target }) => isTyping(target) && this.release(), options);
    document.addEventListener('visibilitychange', () => this.release(), options);
  }

  /** Call on every frame: a gamepad has no events, and aim changes as the vehicle moves under the pointer. */
  update(vehicle: DrivenVehicle | undefined): void {
    this.vehicle = vehicle;
    const listening = document.hasFocus() && !isTyping(document.activeElement);
    this.gamepad.read(listening ? activeGamepad() : undefined, vehicle?.class === 'runner');
    const onGamepad = this.gamepad.keys || this.gamepad.aimRad !== undefined;
    if (onGamepad || performance.now() > (this.pointer?.untilMs ?? 0)) this.pointer = undefined;
    this.report();
  }

  /** What one on-screen control holds down. */
  touch(control: string, keys: KeyState): void {
    if (keys) this.touches.set(control, keys);
    else this.touches.delete(control);
    this.report();
  }

  dispose(): void {
    this.listeners.abort();
    this.vehicle = undefined;
    this.release();
  }

  /** Lets go of everything. */
  release(): void {
    this.heldCodes.clear();
    this.touches.clear();
    this.gamepad.read(undefined, false);
    this.pointerFiring = false;
    this.report();
  }

  private keyDown(event: KeyboardEvent): void {
    // macOS sends no key-up while Command is held.
    if (event.metaKey) this.release();
    const keys = keysOf(this.bindings(), event.code);
    const shortcut = event.metaKey || (event.ctrlKey && !event.code.startsWith('Control'));
    const worksButton = !this.vehicle && event.target instanceof HTMLButtonElement;
    if (!keys || shortcut || worksButton || isTyping(event.target)) return;
    event.preventDefault();
    if (keys & TURRET_KEYS) {
      this.pointer = undefined;
      this.aimed = false;
    }
    this.heldCodes.add(event.code);
    this.report();
  }

  private keyUp(event: KeyboardEvent): void {
    if (!this.heldCodes.delete(event.code)) return;
    event.preventDefault();
    this.report();
  }

  private point(event: PointerEvent): void {
    const onTrack = event.target instanceof HTMLCanvasElement;
    const isMouse = event.pointerType === 'mouse';
    if (!isMouse && !onTrack) return;
    const pressed = (event.buttons & 1) === 1;
    this.pointerFiring = pressed && (this.pointerFiring || (onTrack && event.type === 'pointerdown'));
    const untilMs = isMouse || pressed ? Infinity : performance.now() + TAP_AIM_MS;
    this.pointer = { clientX: event.clientX, clientY: event.clientY, untilMs };
    this.report();
  }

  private report(): void {
    let keys = this.gamepad.keys | (this.pointerFiring ? Key.fire : NO_KEYS);
    for (const code of this.heldCodes) keys |= keysOf(this.bindings(), code);
    for (const touched of this.touches.values()) keys |= touched;
    keys = this.fitToVehicle(keys);
    if (keys === this.reported) return;
    this.reported = keys;
    this.onKeys(keys);
  }

  /** Adds the aim, and leaves out what the vehicle has no use for, which would only cost messages. */
  private fitToVehicle(keys: KeyState): KeyState {
    const { vehicle } = this;
    if (!vehicle) return keys;
    if (vehicle.class === 'car') return keys & ~(Key.fire | TURRET_KEYS);
    const aimRad = keys & TURRET_KEYS ? undefined : this.aim(vehicle);
    return aimRad === undefined ? keys & ~Key.drift : withAim(keys & ~Key.drift, aimRad);
  }

  /** A turret that a stick or a finger lets go of swings back to the front, since they have no keys to turn it by. */
  private aim({ headingRad, turretRad, upRad, headingTo }: DrivenVehicle): number | undefined {
    const { pointer, gamepad } = this;
    this.aimed ||= pointer !== undefined || gamepad.aimRad !== undefined;
    if (gamepad.aimRad !== undefined) return gamepad.aimRad + upRad;
    if (pointer) return headingTo(pointer.clientX, pointer.clientY);
    this.aimed &&= Math.abs(turnBetween(turretRad, headingRad)) > CENTRED_RAD;
    return this.aimed ? headingRad : undefined;
  }
}

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest(TYPING) !== null;
}
