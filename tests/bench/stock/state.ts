import { type SchemaType, schema, t } from '@colyseus/schema';

export const KeysInput = schema({ keys: t.uint32() }, 'KeysInput');
export type KeysInput = SchemaType<typeof KeysInput>;

/** Only what a client needs to draw a vehicle and drive it. One that predicted would need more. */
export const StockVehicle = schema(
  {
    x: t.float32(),
    y: t.float32(),
    vx: t.float32(),
    vy: t.float32(),
    heading: t.float32(),
    turret: t.float32().default(0),
    steering: t.int8(),
    throttle: t.int16(),

    seat: t.uint8(),
    preset: t.uint8(),
    status: t.uint8(),
    gate: t.int16(),
    lapsDone: t.uint8(),
    warning: t.uint8(),
    reversing: t.uint8(),
    charge: t.uint8(),
    fireTick: t.uint32(),
    stunEndTick: t.uint32(),
    respawnTick: t.uint32(),
  },
  'StockVehicle',
);
export type StockVehicle = SchemaType<typeof StockVehicle>;

export const StockShell = schema({ x: t.float32(), y: t.float32() }, 'StockShell');

export const StockState = schema(
  {
    tick: t.uint32().default(0),
    phase: t.uint8().default(0),
    startTick: t.uint32().default(0),
    /** By session id. */
    vehicles: t.map(StockVehicle),
    shells: t.array(StockShell),
  },
  'StockState',
);
export type StockState = SchemaType<typeof StockState>;

type Slow = Pick<
  StockVehicle,
  'status' | 'gate' | 'lapsDone' | 'warning' | 'reversing' | 'charge' | 'fireTick' | 'stunEndTick' | 'respawnTick'
>;
type Moving = Pick<StockVehicle, 'x' | 'y' | 'vx' | 'vy' | 'heading' | 'steering' | 'throttle'>;

// Fields are assigned by name: a loop over a list of names would be slower, and so unfair.

export function copyMoving(from: Moving, to: Moving): void {
  to.x = from.x;
  to.y = from.y;
  to.vx = from.vx;
  to.vy = from.vy;
  to.heading = from.heading;
  to.steering = from.steering;
  to.throttle = from.throttle;
}

export function copySlow(from: Slow, to: Slow): void {
  to.status = from.status;
  to.gate = from.gate;
  to.lapsDone = from.lapsDone;
  to.warning = from.warning;
  to.reversing = from.reversing;
  to.charge = from.charge;
  to.fireTick = from.fireTick;
  to.stunEndTick = from.stunEndTick;
  to.respawnTick = from.respawnTick;
}
