import { signal } from '@preact/signals';
import { BROKEN, type Failure, NO_WEBGL } from '../net/failures.ts';
import { route } from './routes.ts';

/** Set when this page cannot go on. Another page may not need what has failed. */
export const fault = signal<Failure | undefined>(undefined);

route.subscribe(() => {
  fault.value = undefined;
});

export function reportFault(error: Error): void {
  if (error.name !== 'NoWebGlError') reportError(error);
  fault.value = error.name === 'NoWebGlError' ? NO_WEBGL : BROKEN;
}
