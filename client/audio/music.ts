import { audibleMixer } from './mixer.ts';
import { midiHz, type Note, playNote } from './synth.ts';

/** A sixteenth note at 132 beats a minute. */
const STEP_S = 60 / 132 / 4;
const STEPS_PER_BAR = 16;
const LOOK_AHEAD_S = 0.4;
const POLL_MS = 120;

/** A bar each, as MIDI notes: Am F C G, Am F Dm E. */
const CHORDS = [
  [57, 60, 64],
  [53, 57, 60],
  [55, 60, 64],
  [55, 59, 62],
  [57, 60, 64],
  [53, 57, 60],
  [53, 57, 62],
  [52, 56, 59],
];
const ROOTS = [33, 29, 36, 31, 33, 29, 38, 28];
/** Eighth notes, a bar a row; 0 is a rest. */
const TUNE = [
  [76, 0, 0, 74, 76, 0, 81, 0],
  [77, 0, 76, 72, 0, 0, 69, 72],
  [76, 0, 0, 74, 76, 0, 79, 0],
  [74, 0, 71, 74, 0, 0, 0, 0],
  [76, 0, 0, 74, 76, 0, 81, 83],
  [84, 0, 81, 77, 0, 0, 81, 0],
  [77, 0, 76, 74, 0, 77, 0, 81],
  [80, 0, 0, 76, 0, 0, 71, 74],
];

const KICK: Note = { wave: 'sine', hz: 150, toHz: 40, lengthS: 0.25, gain: 0.7 };
const SNARE: Note = { wave: 'hiss', hz: 2200, toHz: 1400, lengthS: 0.2, gain: 0.55 };
const HAT: Note = { wave: 'hiss', hz: 9000, lengthS: 0.06, gain: 0.2 };

/** The chords come round four times: bare, twice under the tune, then with the drums thinned out. */
function notesAt(step: number): Note[] {
  const inBar = step % STEPS_PER_BAR;
  const bars = Math.floor(step / STEPS_PER_BAR);
  const bar = bars % CHORDS.length;
  const verse = Math.floor(bars / CHORDS.length) % 4;
  const arpeggio = CHORDS[bar][inBar % 3] + (inBar % 6 < 3 ? 0 : 12);
  const notes: Note[] = [{ wave: 'triangle', hz: midiHz(arpeggio), lengthS: 0.25, gain: 0.13 }];
  if (inBar % (verse === 3 ? 16 : 4) === 0) notes.push(KICK);
  if (inBar % 8 === 4 && verse !== 3) notes.push(SNARE);
  if (inBar % 4 === 2) notes.push(HAT);
  if (inBar % 2 === 1) return notes;
  notes.push({ wave: 'sawtooth', hz: midiHz(ROOTS[bar] + (inBar % 4 === 2 ? 24 : 12)), lengthS: 0.3, gain: 0.14 });
  const tune = verse === 1 || verse === 2 ? TUNE[bar][inBar / 2] : 0;
  if (tune) notes.push({ wave: verse === 1 ? 'triangle' : 'square', hz: midiHz(tune), lengthS: 0.8, gain: 0.13 });
  return notes;
}

let timer: ReturnType<typeof setInterval> | undefined;
let step = 0;
let nextStepS = 0;

function schedule(): void {
  const mixer = audibleMixer();
  if (!mixer) return;
  const nowS = mixer.context.currentTime;
  for (nextStepS = Math.max(nextStepS, nowS); nextStepS < nowS + LOOK_AHEAD_S; nextStepS += STEP_S) {
    const notes = notesAt(step++);
    if (mixer.music.gain.value > 0) for (const note of notes) playNote(mixer, note, mixer.music, nextStepS);
  }
}

export function setMusicPlaying(playing: boolean): void {
  clearInterval(timer);
  timer = playing ? setInterval(schedule, POLL_MS) : undefined;
}
