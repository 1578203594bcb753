import { botKeys, createBot } from '#shared/bots/bot.ts';

/** Lets a bot press a simulated player's keys, once for each predicted tick. */
export function drive(room, player, onKeys = player.setKeys) {
  let [bot, lastTick, raceNumber] = [undefined, 0, 0];
  room.time.every(12.5, () => {
    const frame = player.frame();
    if (!frame || player.client.seat < 0 || player.state.stage !== 'race' || frame.current.tick === lastTick) return;
    if (raceNumber !== player.state.raceNumber) bot = createBot(player.client.seat, 'hard', 1);
    raceNumber = player.state.raceNumber;
    lastTick = frame.current.tick;
    onKeys(botKeys(bot, frame.current, frame.track));
  });
}

export async function startRace(room, players) {
  for (const player of players) player.command({ type: 'ready', ready: true });
  await room.time.runUntil(() => room.state.stage === 'race');
}

export const untilResults = (room) => room.time.runUntil(() => room.state.stage === 'results');
export const untilGreen = (room) =>
  room.time.runUntil(() => room.match.race.world.tick >= room.match.race.world.startTick);
export const vehicleOf = (room, { member }) => room.match.race.world.vehicles[member.player.seat];
