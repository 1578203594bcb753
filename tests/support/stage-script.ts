// Runs in the page: a local race on the real stage, under a clock that the test turns.
import * as mixer from '#client/audio/mixer.ts';
import * as music from '#client/audio/music.ts';
import { paintPortrait } from '#client/draw/portrait.ts';
import { Show, type ShowOptions, type ViewState } from '#client/draw/show.ts';
import { createStage, type Stage } from '#client/draw/stage.ts';
import { LocalRace } from '#client/view/local-race.ts';
import type { World } from '#shared/sim/world.ts';
import { BUILTIN_TRACKS } from '#shared/track/builtin.ts';
import { compileTrack } from '#shared/track/compile.ts';
import type { TrackFile } from '#shared/track/format.ts';

export interface Setup extends Pick<ShowOptions, 'cameraMode' | 'followSeat' | 'nameTags' | 'serverOutlines'> {
  track: string | TrackFile;
  bots: number;
  laps?: number;
  seed?: number;
  antialias?: boolean;
}

const FRAME_MS = 1000 / 60;

class Rig {
  stage: Stage;
  race: LocalRace;
  options: ShowOptions;
  view: ViewState;
  readonly audio = { ...mixer, ...music };
  readonly paintPortrait = paintPortrait;
  private show: Show | undefined;
  private nowMs = 0;

  async start({ track, bots, laps, seed, antialias = false, ...options }: Setup) {
    this.stage ??= await createStage({ antialias, bestLevel: 0 });
    this.show?.close();
    this.show = new Show(document.querySelector('main') as HTMLElement, this.stage);
    const file = typeof track === 'string' ? BUILTIN_TRACKS[track] : track;
    this.race = new LocalRace({ track: compileTrack(file), bots, laps, seed });
    this.options = { ...options, source: this.race, onScene: (_scene, view) => Object.assign(this, { view }) };
  }

  get world(): World {
    return this.race.frame(this.nowMs).current;
  }

  /** Runs the race without drawing it. */
  skip(ms: number) {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs; this.nowMs += 100) this.race.frame(this.nowMs);
  }

  /** Draws one frame, and gives the script time that it took. The race and its bots, which stand in for a server, are not timed. */
  frame(gapMs = FRAME_MS) {
    this.nowMs += gapMs;
    this.race.frame(this.nowMs);
    const startMs = performance.now();
    this.show?.draw(this.options, this.nowMs);
    return performance.now() - startMs;
  }

  /** Runs the race with its effects, and sends only the last frame to the GPU. */
  play(ms: number, until = (_world: World) => false, gapMs = FRAME_MS) {
    const { renderer } = this.stage;
    const { render } = renderer;
    renderer.render = () => {};
    for (const endMs = this.nowMs + ms; this.nowMs < endMs && !until(this.world); ) this.frame(gapMs);
    renderer.render = render;
    this.frame(gapMs);
  }

  /** Waits for the GPU, so that a software renderer does not share the processor with the next frame's script. */
  settle() {
    const { gl } = this.stage.renderer;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  /** Draws a frame and reads it back, as RGBA bytes. */
  pixels(gapMs = 0) {
    this.frame(gapMs);
    const { gl, canvas } = this.stage.renderer;
    const bytes = new Uint8Array(4 * canvas.width * canvas.height);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return bytes;
  }
}

/** How many of each kind of WebGL object are alive. */
const alive = { Texture: 0, Buffer: 0 };
for (const kind of ['Texture', 'Buffer'] as const) {
  for (const [verb, change] of [
    ['create', 1],
    ['delete', -1],
  ] as const) {
    const methods = WebGL2RenderingContext.prototype as unknown as Record<string, (object?: unknown) => unknown>;
    const original = methods[verb + kind];
    methods[verb + kind] = function (...objects) {
      alive[kind] += change;
      return original.apply(this, objects);
    };
  }
}

declare global {
  var rig: Rig;
  var glObjects: typeof alive;
}
Object.assign(globalThis, { rig: new Rig(), glObjects: alive });
