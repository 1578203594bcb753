import 'pixi.js/unsafe-eval';
import { RenderContainer, WebGLRenderer } from 'pixi.js';
import { QualityGovernor, SOFTWARE_LEVEL } from '../view/quality.ts';
import type { Shot } from '../view/shot.ts';
import { Action } from './effects/action.ts';
import { Materials } from './gpu/materials.ts';
import { QuadMesh } from './gpu/quad-mesh.ts';
import { byLayer, MOVING_LAYERS, STILL_LAYERS } from './layers.ts';
import { Landscape } from './world/landscape.ts';

export class NoWebGlError extends Error {
  override name = 'NoWebGlError';
}

/** Pixels beyond this density are too small to see in motion. */
const MAX_PIXEL_RATIO = 2;
const WITH_GPU = { antialias: true, bestLevel: 0 };
const IN_SOFTWARE = { antialias: false, bestLevel: SOFTWARE_LEVEL };

/** Draws shots with Pixi. Whatever the track, it holds nine meshes and two textures. */
export class Stage {
  private readonly materials = new Materials();
  private readonly still = byLayer(STILL_LAYERS, () => new QuadMesh());
  private readonly moving = byLayer(MOVING_LAYERS, () => new QuadMesh());
  private readonly stillQuads = byLayer(STILL_LAYERS, (layer) => this.still[layer].quads);
  private readonly movingQuads = byLayer(MOVING_LAYERS, (layer) => this.moving[layer].quads);
  private readonly root = new RenderContainer({ render: () => this.drawLayers() });
  private readonly action = new Action();
  private landscape: Landscape | undefined;

  constructor(
    readonly renderer: WebGLRenderer<HTMLCanvasElement>,
    readonly governor: QualityGovernor,
  ) {
    Object.assign(this.canvas.style, { display: 'block', width: '100%', height: '100%' });
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.canvas;
  }

  draw(shot: Shot): void {
    const { scene, camera } = shot;
    if (!scene.cut) this.governor.record(scene.elapsedMs);
    if (this.landscape?.track !== scene.frame.track) this.landscape = new Landscape(scene.frame.track);
    const { landscape } = this;
    landscape.gather(camera, this.stillQuads);

    for (const quads of Object.values(this.movingQuads)) quads.clear();
    landscape.animate(shot, this.movingQuads);
    this.action.draw(shot, landscape.look, this.governor.quality, this.movingQuads);

    this.materials.aim(camera, landscape.look.tint, shot.reducedMotion ? 0 : scene.timeMs);
    this.fit(camera.widthPx, camera.heightPx);
    this.renderer.render(this.root);
  }

  private fit(widthPx: number, heightPx: number): void {
    const affordable = Math.sqrt(this.governor.quality.maxPixels / (widthPx * heightPx));
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, affordable);
    const [width, height] = [Math.ceil(widthPx * ratio), Math.ceil(heightPx * ratio)];
    if (width !== this.canvas.width || height !== this.canvas.height) this.renderer.resize(width, height);
  }

  private drawLayers(): void {
    const { renderer, still, moving, materials } = this;
    const { grain, sceneryLight } = this.governor.quality;
    still.ground.draw(renderer, grain ? materials.ground : materials.plainGround);
    still.water.draw(renderer, grain ? materials.water : materials.plainWater);
    moving.decals.draw(renderer, materials.decal);
    if (sceneryLight) {
      still.lights.draw(renderer, materials.decal);
      still.solids.draw(renderer, materials.shadow);
    }
    moving.solids.draw(renderer, materials.shadow);
    moving.followed.draw(renderer, materials.shadow);
    still.solids.draw(renderer, materials.solid);
    moving.solids.draw(renderer, materials.solid);
    moving.followed.draw(renderer, materials.xRay);
    moving.followed.draw(renderer, materials.solid);
    moving.glass.draw(renderer, materials.glass);
    moving.sprites.draw(renderer, materials.sprite);
  }
}

/** Chromium's software renderer owns up to no performance caveat, so it is known by its name. */
function hasGpu(): boolean {
  const gl = document.createElement('canvas').getContext('webgl', { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return !/swiftshader|llvmpipe/i.test(name);
}

/** Smooth edges cost a GPU little and a software renderer much. */
export async function createStage({ antialias, bestLevel } = hasGpu() ? WITH_GPU : IN_SOFTWARE): Promise<Stage> {
  const renderer = new WebGLRenderer<HTMLCanvasElement>();
  await renderer.init({ antialias, depth: true, skipExtensionImports: true }).catch((cause: unknown) => {
    throw new NoWebGlError('This browser cannot draw with WebGL.', { cause });
  });
  return new Stage(renderer, new QualityGovernor(bestLevel));
}

let shared: Promise<Stage> | undefined;

/** Browsers allow a page few WebGL contexts and free them late, so every screen uses the same one. */
export function sharedStage(): Promise<Stage> {
  shared ??= createStage();
  return shared;
}
