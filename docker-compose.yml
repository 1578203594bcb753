# A cluster behind one public address. Its settings go in a .env file beside this one: see docs/hosting.md.
name: hairpin

x-race-environment: &race-environment
  HAIRPIN_ADMIN_TOKEN: ${HAIRPIN_ADMIN_TOKEN:?set it in .env, for instance to the output of openssl rand -hex 24}
  HAIRPIN_BASE_PATH: ${HAIRPIN_BASE_PATH:-/}
  # Only this file's containers can reach a race server.
  HAIRPIN_TRUST_PROXY: uniquelocal
  # The only folder that can be written to. Restoring a backup works on a copy.
  TMPDIR: /data
  REDIS_URL: redis://redis:6379
  DATABASE_URL: postgres://hairpin:${POSTGRES_PASSWORD:?set it in .env, for instance to the output of openssl rand -hex 24}@postgres/hairpin

x-race: &race
  build:
    context: .
    dockerfile: server/deploy/Dockerfile
  restart: unless-stopped
  # Longer than --drain-seconds, so that running races finish.
  stop_grace_period: 11m
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["race-data:/data"]
  networks: [races]
  depends_on:
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }

services:
  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      HAIRPIN_SITE: ${HAIRPIN_SITE:-:80}
      HAIRPIN_BASE_PATH: ${HAIRPIN_BASE_PATH:-/}
    volumes: ["./server/deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "caddy-data:/data"]
    networks: [public, races]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s

  race1:
    <<: *race
    environment:
      <<: *race-environment
      HAIRPIN_NODE_NAME: race1

  race2:
    <<: *race
    environment:
      <<: *race-environment
      HAIRPIN_NODE_NAME: race2

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # It holds only the room list, which the race servers put back by themselves.
    command: [redis-server, --save, "", --appendonly, "no"]
    networks: [races]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: hairpin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres-data:/var/lib/postgresql/data"]
    networks: [races]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hairpin]
      interval: 5s

networks:
  public:
  races:
    internal: true

volumes:
  caddy-data:
  postgres-data:
  race-data:
