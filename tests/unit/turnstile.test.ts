import { expect, test, vi } from 'vitest';
import { Turnstile } from '#server/http/turnstile.ts';

test('a lone request passes at once', () => {
  const job = vi.fn();
  new Turnstile().pass('a', job);
  expect(job).toHaveBeenCalledOnce();
});

test('a crowd from one address holds up neither timers nor another address', async () => {
  const turnstile = new Turnstile();
  const order: (number | string)[] = [];
  const work = (label: number | string) => () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    order.push(label);
  };
  setTimeout(() => order.push('timer'));
  for (let index = 0; index < 50; index++) turnstile.pass('crowd', work(index));
  turnstile.pass('other', work('other'));
  await vi.waitFor(() => expect(order).toHaveLength(52), 30_000);
  expect(order.indexOf('timer')).toBeLessThan(20);
  expect(order.filter((label) => label !== 'timer').indexOf('other')).toBe(2);
  expect(order.filter((label) => typeof label === 'number')).toEqual([...Array(50).keys()]);
});

test('past its bound it refuses', () => {
  const turnstile = new Turnstile();
  for (let index = 0; index <= 10_000; index++) turnstile.pass('crowd', () => {});
  expect(() => turnstile.pass('crowd', () => {})).toThrow('too busy');
});
