/** Each from 0 to 1. */
export interface Volumes {
  master: number;
  music: number;
  effects: number;
  muted: boolean;
}

export const DEFAULT_VOLUMES: Readonly<Volumes> = { master: 0.8, music: 0.3, effects: 1, muted: false };

export interface Mixer {
  readonly context: AudioContext;
  readonly master: GainNode;
  readonly music: GainNode;
  readonly effects: GainNode;
  /** White noise, for every sound that hisses or rumbles. */
  readonly noise: AudioBuffer;
}

const NOISE_S = 2;

let volumes: Readonly<Volumes> = DEFAULT_VOLUMES;
let mixer: Mixer | undefined;

/** Nothing while no sound can be heard: before the player's first gesture, when muted, and in a hidden tab. */
export function audibleMixer(): Mixer | undefined {
  return mixer?.context.state === 'running' ? mixer : undefined;
}

export function setVolumes(chosen: Volumes): void {
  volumes = { ...chosen };
  refresh();
}

function createMixer(): Mixer {
  const context = new AudioContext();
  const [master, music, effects] = [0, 0, 0].map((gain) => new GainNode(context, { gain }));
  // A pile-up plays many sounds at once, which would clip.
  const limiter = new DynamicsCompressorNode(context, { threshold: -10, knee: 8, ratio: 12 });
  music.connect(limiter);
  effects.connect(limiter).connect(master).connect(context.destination);
  const noise = context.createBuffer(1, NOISE_S * context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    new Float32Array(noise.length).map(() => 2 * Math.random() - 1),
    0,
  );
  return { context, master, music, effects, noise };
}

function refresh(): void {
  if (!mixer) return;
  for (const bus of ['master', 'music', 'effects'] as const) mixer[bus].gain.value = volumes[bus];
  void (document.hidden || volumes.muted ? mixer.context.suspend() : mixer.context.resume());
}

/** Browsers let a page make sound only once it has been touched. */
function unlock(): void {
  if (audibleMixer() || navigator.userActivation?.hasBeenActive === false) return;
  mixer ??= createMixer();
  refresh();
}

for (const gesture of ['pointerdown', 'pointerup', 'keydown']) addEventListener(gesture, unlock, { capture: true });
document.addEventListener('visibilitychange', refresh);
