import { randomInt } from 'node:crypto';

/** No vowels, so that no code spells a word, and nothing that reads like 0 or 1. */
const ALPHABET = 'BCDFGHJKMNPQRSTVWXZ23456789';
const LENGTH = 6;

export const randomCode = (): string =>
  Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** A code as people type it: in any case, with spaces or dashes. */
export const cleanCode = (text: string): string => text.toUpperCase().replace(/[^A-Z\d]/g, '');
