import { VERSION } from '#shared/protocol/codes.ts';

const KEY = 'hairpin.seat';

interface SavedSeat {
  version?: string;
  address?: string;
  token?: string;
}

function read(): SavedSeat {
  try {
    return { ...JSON.parse(sessionStorage.getItem(KEY) ?? '{}') };
  } catch {
    return {};
  }
}

function write(seat: SavedSeat): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(seat));
  } catch {
    // With storage blocked, a reload joins afresh.
  }
}

/** The token that resumes the seat which this tab held at `address`, unless the game has changed since. */
export function savedToken(address: string): string | undefined {
  const saved = read();
  return saved.version === VERSION && saved.address === address ? saved.token : undefined;
}

export function saveToken(address: string, token: string): void {
  write({ version: VERSION, address, token });
}

export function forgetToken(token: string): void {
  if (read().token === token) write({});
}
