export const TICK_MS = 25;
export const TICKS_PER_SECOND = 1000 / TICK_MS;
export const TICK_S = TICK_MS / 1000;
