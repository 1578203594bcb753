import type { Settings } from '#shared/protocol/settings.ts';
import type { RoomState } from '#shared/protocol/state.ts';
import { TICKS_PER_SECOND } from '#shared/sim/time.ts';

type Plain<State extends { toJSON(): unknown }> = ReturnType<State['toJSON']>;
type Everything = Plain<RoomState>;

export type Player = Everything['players'][string] & { id: string };
/** `id` is a player's id, or a bot's name. */
export type SeriesRow = Everything['series'][string] & { id: string };
export type ChatLine = Everything['chat'][string] & { number: number };

/** All of a room that menus show, as plain data. */
export type Room = Omit<
  Everything,
  | 'tick'
  | 'log'
  | 'keyframe'
  | 'startDeadlineTick'
  | 'lagging'
  | 'players'
  | 'chat'
  | 'series'
  | 'settings'
  | 'entrants'
> & {
  settings: Settings;
  players: Player[];
  entrants: (Everything['entrants'][number] & { bot: boolean })[];
  chat: ChatLine[];
  /** The leader first. */
  series: SeriesRow[];
  /** Until the next race starts with whoever is ready; nothing while no start is due. */
  startsInS: number | undefined;
};

export function snapshotRoom(state: RoomState): Room {
  const { kind, stage, ownerId, raceNumber, trackHash, saveStatus, replayId, seriesRaces, notice, draining } = state;
  const ticksToStart = Math.max(0, state.startDeadlineTick - state.tick);
  return {
    ...{ kind, stage, ownerId, raceNumber, trackHash, saveStatus, replayId, seriesRaces, notice, draining },
    settings: state.settings.toJSON(),
    players: Array.from(state.players, ([id, player]) => ({ id, ...player.toJSON() })),
    entrants: Array.from(state.entrants, (entrant) => ({ ...entrant.toJSON(), bot: !entrant.playerId })),
    results: state.results.toJSON(),
    series: Array.from(state.series, ([id, row]) => ({ id, ...row.toJSON() })).sort((a, b) => b.points - a.points),
    chat: Array.from(state.chat, ([key, line]) => ({ number: Number(key), ...line.toJSON() })).sort(
      (a, b) => a.number - b.number,
    ),
    startsInS: state.startDeadlineTick ? Math.ceil(ticksToStart / TICKS_PER_SECOND) : undefined,
  };
}
