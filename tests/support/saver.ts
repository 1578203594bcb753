import { pino } from 'pino';
import { openStore } from '#server/store/store.ts';
import { fieldOf, runBotRace } from '#shared/bots/bot-race.ts';
import { identityOf, TRACK } from './races.ts';

// A process that saves one race over and over, as rooms do, and prints each status that a room would show.
// Its arguments are the store's options as JSON, and how many races to save.

const [options, count] = process.argv.slice(2).map((argument) => JSON.parse(argument));
const store = await openStore({ ...options, log: pino({}, process.stderr) });

const drivers = ['ann', 'bob'].map((name) => ({
  name,
  colour: 0,
  bot: false,
  identity: identityOf(`${name} ${process.pid}`),
}));
let recorder: ReturnType<typeof store.startRecording>;
const { world } = runBotRace(TRACK, {
  presets: fieldOf('car', 2),
  laps: 1,
  contact: false,
  onStart(first) {
    recorder = store.startRecording(first, TRACK, 'public');
  },
  onTick: (...tick) => recorder.tick(...tick),
});

for (let race = 0; race < count; race++) {
  await new Promise<void>((resolve) =>
    recorder.finish(world, drivers, (status, id = '') => {
      console.log(status, id);
      if (status === 'saved') resolve();
    }),
  );
}
await store.close();
