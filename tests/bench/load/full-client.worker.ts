// A browser's client without the drawing, alone in a process so that its CPU time can be told. It makes the room,
// sends the code, and for each message from its parent answers with its CPU time and frames so far.
import { type Bot, botKeys, createBot } from '#shared/bots/bot.ts';
import { Connection } from '#shared/netcode/connection.ts';
import { COURSE, RACE } from './course.ts';

const FRAME_MS = 16;

const [url, seats] = [process.argv[2], Number(process.argv[3])];
const connection = await Connection.open(url, {
  profile: { name: 'Full client', colour: 0xffffff, vehicle: '' },
  create: { kind: 'private', loadTest: true, settings: { seats, bots: 0, laps: RACE.laps, track: COURSE.hash } },
});
let bot: Bot | undefined;
let frames = 0;

setInterval(() => {
  const { state, client, playerId } = connection;
  const isWaitedFor = state.stage !== 'race' && state.players.size === seats && !state.players.get(playerId)?.ready;
  if (isWaitedFor) connection.send({ type: 'ready', ready: true });
  const frame = client.frame(performance.now());
  if (!frame) return;
  frames++;
  bot ??= createBot(client.seat, 'hard', 1);
  connection.setKeys(botKeys(bot, frame.current, frame.track));
}, FRAME_MS);

process.on('disconnect', () => process.exit());
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send?.({
    cpuS: (user + system) / 1e6,
    atS: process.uptime(),
    frames,
    desyncs: connection.client.confirmed.desyncs,
  });
});
process.send?.(connection.code);
