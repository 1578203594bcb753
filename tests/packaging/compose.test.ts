import { expect, test } from 'vitest';
import { runProgram } from '../support/process.ts';

const SECRETS = { HAIRPIN_ADMIN_TOKEN: 'a-token', POSTGRES_PASSWORD: 'a-password' };

/** `config` checks and resolves the file, and needs no Docker engine. */
const resolve = (env: object) =>
  runProgram('docker-compose', ['--env-file=/dev/null', 'config', '--format=json'], { env });

test('the compose file is valid, and publishes only the proxy', async () => {
  const { status, stdout, stderr } = await resolve(SECRETS);
  expect([status, stderr]).toEqual([0, '']);
  const { services } = JSON.parse(stdout);
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['caddy']);
  // The race servers' health check is their image's.
  expect(Object.keys(services).filter((name) => !services[name].healthcheck)).toEqual(['race1', 'race2']);
  expect(services.race2.environment).toMatchObject({
    HAIRPIN_NODE_NAME: 'race2',
    DATABASE_URL: 'postgres://hairpin:a-password@postgres/hairpin',
  });
});

test.each(Object.keys(SECRETS))('it has no default for %s', async (name) => {
  const { status, stderr } = await resolve({ ...SECRETS, [name]: '' });
  expect(status).not.toBe(0);
  expect(stderr).toContain(name);
});
