import { IDENTITY_HEADER } from '#shared/replay/records.ts';
import { getJson } from '../net/api.ts';
import { getIdentity } from './identity.ts';

/** Says who is asking, so that the answer can point out what is theirs. */
export const asPlayer = (): RequestInit => ({ headers: { [IDENTITY_HEADER]: getIdentity() } });

export function getRecords<Answer>(path: string): Promise<Answer> {
  return getJson(path, asPlayer());
}
