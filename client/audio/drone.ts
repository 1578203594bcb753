import type { Mixer } from './mixer.ts';
import { createVoice, type Note } from './synth.ts';

const GLIDE_S = 0.04;
/** A drone that is not held for this long fades by itself, so a stalled page does not howl. */
const HOLD_S = 0.5;
const MUFFLE_HZ = 1400;

/** A sound that goes on for as long as it is held: an engine, a tyre's squeal. */
export class Drone {
  private readonly voice: ReturnType<typeof createVoice>;
  private readonly level: GainNode;
  private readonly panner: StereoPannerNode;

  constructor(mixer: Mixer, wave: Note['wave']) {
    const { context } = mixer;
    this.voice = createVoice(mixer, wave);
    this.level = new GainNode(context, { gain: 0 });
    this.panner = new StereoPannerNode(context);
    const muffler = new BiquadFilterNode(context, { frequency: MUFFLE_HZ, Q: 3 });
    this.voice.output.connect(muffler).connect(this.level).connect(this.panner).connect(mixer.effects);
    this.voice.source.start();
  }

  hold(hz: number, gain: number, pan = 0): void {
    const nowS = this.level.context.currentTime;
    this.voice.pitch.setTargetAtTime(hz, nowS, GLIDE_S);
    this.panner.pan.setTargetAtTime(pan, nowS, GLIDE_S);
    this.level.gain
      .cancelScheduledValues(nowS)
      .setTargetAtTime(gain, nowS, GLIDE_S)
      .setTargetAtTime(0, nowS + HOLD_S, GLIDE_S);
  }

  stop(): void {
    this.voice.source.stop();
    this.panner.disconnect();
  }
}
