import { type Migration, sql } from 'kysely';

// Both databases read this SQL alike: SQLite accepts PostgreSQL's type names, and stores a blob in any column as it is.
const RECORDS = `
  create table races (
    id text primary key,
    ended_at bigint not null,
    private integer not null,
    listed integer not null,
    track_hash text not null,
    track_name text not null,
    mode text not null,
    laps integer not null,
    duration_ms bigint not null,
    results text not null
  );
  create index races_recent on races (listed, ended_at, id);

  create table race_players (
    player_id text not null,
    ended_at bigint not null,
    race_id text not null references races (id),
    seat integer not null,
    primary key (player_id, ended_at, race_id, seat)
  );

  create table replays (race_id text primary key references races (id), file bytea not null);
  create table replay_sizes (
    race_id text primary key references races (id),
    ended_at bigint not null,
    bytes integer not null,
    kept integer not null
  );
  create index replay_sizes_oldest on replay_sizes (kept, ended_at);

  create table boards (
    id text primary key,
    track_hash text not null,
    vehicle text not null,
    handling_hash text not null,
    rules_version integer not null,
    track_name text not null,
    vehicle_name text not null,
    created_at bigint not null
  );
  create index boards_track on boards (track_hash);
  create index boards_age on boards (created_at, id);

  create table bests (
    player_id text not null,
    board_id text not null references boards (id),
    private integer not null,
    lap_ms integer not null,
    set_at bigint not null,
    name text not null,
    colour integer not null,
    race_id text not null references races (id),
    seat integer not null,
    lap integer not null,
    primary key (player_id, board_id, private)
  );
  create index bests_rank on bests (board_id, private, lap_ms, set_at, player_id);
  create index bests_race on bests (race_id);

  create table bans (
    id text primary key,
    kind text not null,
    subject text not null,
    name text not null,
    reason text not null,
    created_at bigint not null,
    expires_at bigint,
    unique (kind, subject)
  );

  create table totals (id integer primary key, replay_bytes bigint not null);
  insert into totals values (1, 0)
`;

const script = (statements: string): Migration => ({
  async up(db): Promise<void> {
    for (const statement of statements.split(';')) await sql.raw(statement).execute(db);
  },
});

/** A migration never changes once it has been released: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-records': script(RECORDS),
};
