import type { Mixer } from './mixer.ts';

/** One struck note: it starts at once and dies away. */
export interface Note {
  /** Noise is heard through a filter, which the pitch tunes. */
  readonly wave: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'rumble' | 'hiss';
  readonly hz: number;
  /** The pitch that it slides to. */
  readonly toHz?: number;
  readonly lengthS: number;
  readonly gain: number;
  readonly delayS?: number;
}

const ATTACK_S = 0.005;
const SILENT = 0.001;

export const midiHz = (note: number): number => 440 * 2 ** ((note - 69) / 12);

interface Voice {
  source: AudioScheduledSourceNode;
  output: AudioNode;
  pitch: AudioParam;
}

export function createVoice({ context, noise }: Mixer, wave: Note['wave']): Voice {
  if (wave === 'rumble' || wave === 'hiss') {
    const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
    const filter = new BiquadFilterNode(context, { type: wave === 'rumble' ? 'lowpass' : 'bandpass', Q: 1.5 });
    return { source, output: source.connect(filter), pitch: filter.frequency };
  }
  const source = new OscillatorNode(context, { type: wave });
  return { source, output: source, pitch: source.frequency };
}

/** `atS` is on the audio context's clock. */
export function playNote(mixer: Mixer, note: Note, destination: AudioNode, atS: number): void {
  const startS = atS + (note.delayS ?? 0);
  const endS = startS + note.lengthS;
  const { source, output, pitch } = createVoice(mixer, note.wave);
  pitch.setValueAtTime(note.hz, startS).exponentialRampToValueAtTime(note.toHz ?? note.hz, endS);
  const envelope = new GainNode(mixer.context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, startS)
    .linearRampToValueAtTime(note.gain, startS + ATTACK_S)
    .exponentialRampToValueAtTime(SILENT, endS);
  output.connect(envelope).connect(destination);
  source.start(startS);
  source.stop(endS);
}
