import { beforeEach, expect, test, vi } from 'vitest';
import { formatIdentity, getIdentity, parseIdentity, setIdentity } from '#client/records/identity.ts';
import { joinOptions } from '#shared/protocol/messages.ts';

const stored = new Map();
beforeEach(() => {
  stored.clear();
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (...entry) => stored.set(...entry),
  });
});

test('an identity is made once, and is one that the server takes', () => {
  const first = getIdentity();
  expect(getIdentity()).toBe(first);
  expect(joinOptions.shape.identity.parse(first)).toBe(first);
  stored.clear();
  expect(getIdentity()).not.toBe(first);
});

test('a key is read as people type it, or from a link', () => {
  const key = getIdentity();
  const grouped = formatIdentity(key);
  const handCopied = grouped.toLowerCase().replaceAll('0', 'o').replaceAll('1', 'l').replaceAll('-', ' – ');
  for (const text of [grouped, ` ${handCopied}\n`, `http://example.org/race/#/identity/${grouped}`]) {
    expect(parseIdentity(text)).toBe(key);
  }
});

test('any one wrong or missing character is noticed', () => {
  const key = getIdentity();
  for (let at = 0; at < key.length; at++) {
    for (const wrong of ['', ...'0123456789ABCDEFGHJKMNPQRSTUVWXYZ'.replace(key[at], '')]) {
      expect(parseIdentity(key.slice(0, at) + wrong + key.slice(at + 1))).toBeUndefined();
    }
  }
});

test('a browser that refuses storage keeps its identity for as long as the page', () => {
  vi.stubGlobal('localStorage', undefined);
  expect(getIdentity()).toBe(getIdentity());
  setIdentity('another');
  expect(getIdentity()).toBe('another');
});
