import type { Board, Entry, LapLink } from '#shared/replay/records.ts';
import { paths } from '../ui/routes.ts';

export const links = {
  board: (id: string): string => `${paths.boards}/${id}`,
  olderBoards: `${paths.boards}?older`,
  races: '#/races',
  race: (id: string): string => `#/races/${id}`,
  records: '#/records',
  identity: '#/identity',
  openFile: '#/replay',
  driver: (raceId: string, seat: number): string => `${paths.replay(raceId)}?seat=${seat}`,
  moment: (raceId: string, seat: number, clockMs: number): string =>
    `${paths.replay(raceId)}?seat=${seat}&t=${(clockMs / 1000).toFixed(2)}`,
  lap: ({ raceId, seat, lap }: LapLink): string => `${paths.replay(raceId)}?seat=${seat}&lap=${lap}`,
  ghost: ({ trackHash, vehicle }: Board, { raceId, seat, lap }: Entry): string =>
    paths.timeTrial(trackHash, { vehicle, ghost: [raceId, seat, lap].join('.') }),
};

/** The reverse of the `ghost` in `links.ghost`. */
export function parseGhostLink(text: string): LapLink {
  const [raceId, seat, lap] = text.split('.');
  return { raceId, seat: Number(seat), lap: Number(lap) };
}
