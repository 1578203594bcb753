import { RULES_VERSION } from '../race/step.ts';
import { HANDLING } from '../sim/handling.ts';
import { hashHandling } from './hashes.ts';

/** What this version races by. */
export const CURRENT_RULES = { rulesVersion: RULES_VERSION, handlingHash: hashHandling(HANDLING) };
