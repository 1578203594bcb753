import { VERSION } from '#shared/protocol/codes.ts';

const KEY = 'hairpin.seat';

/** The token that resumes the seat which this tab held at `address`, unless the game has changed since. */
export function savedToken(address: string): string | undefined {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
    return saved.version === VERSION && saved.address === address ? saved.token : undefined;
  } catch {
    return undefined;
  }
}

export function saveToken(address: string, token: string | undefined): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, address, token }));
  } catch {
    // With storage blocked, a reload joins afresh.
  }
}
