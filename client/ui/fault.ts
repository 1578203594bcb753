import { signal } from '@preact/signals';
import { BROKEN, type Failure, NO_WEBGL } from '../net/failures.ts';

/** Set when the game cannot go on without a reload. */
export const fault = signal<Failure | undefined>(undefined);

export function reportFault(error: Error): void {
  if (error.name !== 'NoWebGlError') reportError(error);
  fault.value = error.name === 'NoWebGlError' ? NO_WEBGL : BROKEN;
}
