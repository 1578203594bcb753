import { RaceAudio } from '../audio/race-audio.ts';
import { type Scene, SceneBuilder } from '../view/scene.ts';
import { Director, type ViewOptions } from '../view/shot.ts';
import type { RaceSource } from '../view/source.ts';
import { NameTags } from './name-tags.ts';
import { type Stage, sharedStage } from './stage.ts';

const MAX_STAMP_AGE_MS = 8;

/** What the HUD and the controls need to know of the view. */
export interface ViewState {
  readonly followedSeat: number;
  readonly framesPerSecond: number;
  /** The heading that points up the screen. */
  readonly rotationRad: number;
  /** The heading from the followed vehicle to the ground under a pointer. */
  aimHeading(clientX: number, clientY: number): number;
}

export interface ShowOptions extends ViewOptions {
  /** Silences the race, and leaves the music be. */
  muted?: boolean;
  /** Called once for each frame. */
  onScene?: (scene: Scene, view: ViewState) => void;
}

/** Draws and sounds a source's frames in an element. */
export class Show {
  private readonly director = new Director();
  private readonly audio = new RaceAudio();
  private readonly tags = new NameTags();
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly resizes = new ResizeObserver(() => this.measure());
  private size = { widthPx: 1, heightPx: 1 };
  private scenes = new SceneBuilder();
  private source: RaceSource | undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly stage: Stage,
  ) {
    host.append(stage.canvas, this.tags.element);
    this.measure();
    this.resizes.observe(host);
  }

  draw(options: ShowOptions, nowMs: number): void {
    if (options.source !== this.source) this.scenes = new SceneBuilder();
    this.source = options.source;
    const frame = options.source.frame(nowMs);
    if (!frame) return;
    const scene = this.scenes.build(frame, nowMs);
    const shot = this.director.shoot(scene, options, { ...this.size, reducedMotion: this.reducedMotion.matches });
    options.onScene?.(scene, {
      followedSeat: shot.followedSeat,
      framesPerSecond: this.stage.governor.framesPerSecond,
      rotationRad: shot.camera.rotationRad,
      aimHeading: (clientX, clientY) => {
        const { left, top } = this.host.getBoundingClientRect();
        return this.director.aimHeading(clientX - left, clientY - top);
      },
    });
    this.stage.draw(shot);
    this.tags.place(shot, options.nameTags ?? true);
    if (options.muted) this.audio.stop();
    else this.audio.play(shot);
  }

  close(): void {
    this.resizes.disconnect();
    this.audio.stop();
    this.host.replaceChildren();
  }

  private measure(): void {
    this.size = { widthPx: Math.max(this.host.clientWidth, 1), heightPx: Math.max(this.host.clientHeight, 1) };
  }
}

/** Runs the frame loop until `signal` is aborted. */
export async function runShow(host: HTMLElement, options: () => ShowOptions, signal: AbortSignal): Promise<void> {
  const stage = await sharedStage();
  if (signal.aborted) return;
  const show = new Show(host, stage);
  try {
    for (let nowMs = await nextFrame(); !signal.aborted; nowMs = await nextFrame()) show.draw(options(), nowMs);
  } finally {
    show.close();
  }
}

/** A frame's own time stamp is evenly spaced, where the moment at which its script runs is not; but on a busy page it is stale. */
async function nextFrame(): Promise<number> {
  const stampMs = await new Promise<number>(requestAnimationFrame);
  return Math.max(stampMs, performance.now() - MAX_STAMP_AGE_MS);
}
