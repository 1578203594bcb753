// A guest's identity is a random secret. The server keeps their records under its hash, whatever name they race by.

const STORAGE_KEY = 'hairpin.identity.1';
/** Crockford's base 32, which has no two characters that look alike. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const RANDOM_CHARACTERS = 23;

/** The last character. It catches a mistyped one, which would otherwise be a new identity with no records. */
function checkCharacter(body: string): string {
  const sum = [...body].reduce((total, character, at) => total + ALPHABET.indexOf(character) * (2 * at + 1), 0);
  return ALPHABET[sum % ALPHABET.length];
}

function createIdentity(): string {
  const random = crypto.getRandomValues(new Uint8Array(RANDOM_CHARACTERS));
  const body = Array.from(random, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
  return body + checkCharacter(body);
}

/** In groups, for reading off one screen and typing into another. */
export function formatIdentity(identity: string): string {
  return identity.replace(/(.{4})(?=.)/g, '$1-');
}

/** Reads a key as people type it, or a link that ends in one. Gives nothing if it is not a key. */
export function parseIdentity(text: string): string | undefined {
  const typed = text.slice(text.lastIndexOf('/') + 1).toUpperCase();
  const key = typed
    .replace(/[\s\p{Pd}]/gu, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  const body = key.slice(0, -1);
  const isKey = body.length === RANDOM_CHARACTERS && [...body].every((character) => ALPHABET.includes(character));
  return isKey && key.endsWith(checkCharacter(body)) ? key : undefined;
}

/** Stands in for storage in a browser that refuses it, until the page closes. */
let unstored: string | undefined;

export function setIdentity(identity: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, identity);
  } catch {
    unstored = identity;
  }
}

function storedIdentity(): string | undefined {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** This browser's secret, made on first use. */
export function getIdentity(): string {
  const known = unstored ?? storedIdentity();
  if (known) return known;
  const identity = createIdentity();
  setIdentity(identity);
  return identity;
}
