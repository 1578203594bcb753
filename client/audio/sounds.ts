import { audibleMixer } from './mixer.ts';
import { midiHz, type Note, playNote } from './synth.ts';

function jingle(notes: readonly number[], gapS: number, gain = 0.25): Note[] {
  return notes.map((note, index) => ({
    wave: 'triangle',
    hz: midiHz(note),
    lengthS: gapS * (index === notes.length - 1 ? 7 : 3),
    gain,
    delayS: index * gapS,
  }));
}

const thud = (hz: number, lengthS: number, gain: number): Note => ({ wave: 'sine', hz, toHz: 35, lengthS, gain });

const SOUNDS = {
  click: [{ wave: 'triangle', hz: 900, toHz: 600, lengthS: 0.06, gain: 0.2 }],
  confirm: jingle([76, 83], 0.06),
  back: jingle([76, 69], 0.05, 0.18),
  chat: [{ wave: 'sine', hz: 700, toHz: 1300, lengthS: 0.14, gain: 0.2 }],
  join: jingle([69, 73, 76], 0.06, 0.18),
  error: jingle([55, 52], 0.1, 0.35),
  fanfare: [...jingle([67, 72, 76, 79, 76, 79, 84], 0.13), ...jingle([48, 55, 52, 60], 0.26)],
  count: [{ wave: 'square', hz: 440, lengthS: 0.45, gain: 0.16 }],
  go: [
    { wave: 'square', hz: 880, lengthS: 1.2, gain: 0.16 },
    { wave: 'triangle', hz: 1320, lengthS: 1.2, gain: 0.12 },
  ],
  lap: jingle([79, 84], 0.09),
  lastLap: jingle([79, 84, 79, 84, 88], 0.09),
  finish: jingle([72, 76, 79, 84, 88], 0.08, 0.3),
  charged: jingle([88, 95], 0.04, 0.1),
  windUp: [{ wave: 'sawtooth', hz: 300, toHz: 1500, lengthS: 0.3, gain: 0.14 }],
  bumps: [
    thud(140, 0.22, 0.8),
    { wave: 'hiss', hz: 1800, toHz: 500, lengthS: 0.2, gain: 0.7 },
    { wave: 'square', hz: 310, toHz: 190, lengthS: 0.09, gain: 0.12 },
  ],
  shots: [thud(190, 0.4, 0.9), { wave: 'rumble', hz: 5000, toHz: 200, lengthS: 0.5, gain: 0.7 }],
  hits: [
    thud(110, 0.7, 1),
    { wave: 'rumble', hz: 2600, toHz: 90, lengthS: 1, gain: 0.9 },
    { wave: 'triangle', hz: 1200, toHz: 250, lengthS: 0.6, gain: 0.12, delayS: 0.08 },
  ],
  splashes: [
    { wave: 'sine', hz: 110, toHz: 420, lengthS: 0.22, gain: 0.5 },
    { wave: 'hiss', hz: 700, toHz: 3800, lengthS: 1, gain: 0.8 },
  ],
  boosts: [
    { wave: 'hiss', hz: 400, toHz: 3200, lengthS: 0.9, gain: 0.8 },
    { wave: 'sawtooth', hz: 110, toHz: 440, lengthS: 0.6, gain: 0.14 },
  ],
  landings: [thud(100, 0.3, 0.8), { wave: 'rumble', hz: 900, toHz: 150, lengthS: 0.25, gain: 0.5 }],
  respawns: jingle([72, 79, 84, 91], 0.04, 0.12),
} as const satisfies Record<string, readonly Note[]>;

export type Sound = keyof typeof SOUNDS;

/** `pan` runs from -1 (left) to 1 (right). */
export function playSound(sound: Sound, gain = 1, pan = 0): void {
  const mixer = audibleMixer();
  if (!mixer) return;
  const { context } = mixer;
  const level = new GainNode(context, { gain });
  level.connect(new StereoPannerNode(context, { pan })).connect(mixer.effects);
  for (const note of SOUNDS[sound]) playNote(mixer, note, level, context.currentTime);
}
