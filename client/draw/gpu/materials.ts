import { BufferImageSource, CanvasSource, GlProgram, Shader, State, type TextureSource, UniformGroup } from 'pixi.js';
import type { Camera } from '../../view/camera.ts';
import { paintGlyphs } from '../glyphs.ts';
import type { Vector } from '../models/shapes.ts';
import { GRAIN_PX, paintGrain } from './grain.ts';
import type { Material } from './quad-mesh.ts';
import { GROUND, PLAIN_GROUND, PLAIN_WATER, SHADOW, SOLID, SPRITE, WATER, X_RAY } from './shaders.ts';

/** The water's pattern comes round again in this time. */
const DRIFT_MS = 70_000;

type Switches = Partial<Pick<State, 'blend' | 'culling' | 'depthTest' | 'depthMask'>>;

/** Every way in which quads are drawn, and the only two textures. */
export class Materials {
  private readonly view = new UniformGroup({
    uView: { type: 'mat3x3<f32>', value: new Float32Array(9) },
    uFocus: { type: 'vec3<f32>', value: new Float32Array(3) },
    uTint: { type: 'vec3<f32>', value: new Float32Array(3) },
    uDrift: { type: 'f32', value: 0 },
  });
  private readonly grain = new BufferImageSource({
    resource: paintGrain(),
    width: GRAIN_PX,
    height: GRAIN_PX,
    format: 'rgba8unorm',
    alphaMode: 'no-premultiply-alpha',
    addressMode: 'repeat',
    autoGenerateMipmaps: true,
    mipmapFilter: 'nearest',
  });
  private readonly glyphs = new CanvasSource({ resource: paintGlyphs(), transparent: true });

  readonly ground = this.material(GROUND, this.grain, {});
  readonly water = this.material(WATER, this.grain, {});
  readonly plainGround = this.material(PLAIN_GROUND, this.grain, {});
  readonly plainWater = this.material(PLAIN_WATER, this.grain, {});
  readonly decal = this.material(SPRITE, this.glyphs, { blend: true, depthTest: false, depthMask: false });
  readonly shadow = this.material(SHADOW, this.glyphs, { blend: true, culling: true });
  readonly solid = this.material(SOLID, this.glyphs, { culling: true });
  readonly xRay = this.material(X_RAY, this.glyphs, { blend: true, culling: true, depthTest: false, depthMask: false });
  readonly glass = this.material(SOLID, this.glyphs, { blend: true, culling: true });
  readonly sprite = this.material(SPRITE, this.glyphs, { blend: true, depthMask: false });

  /** `tint` multiplies the colours of the ground and the water. */
  aim({ axes, pxPerM, distanceM, widthPx, heightPx, x, y }: Camera, tint: Vector, timeMs: number): void {
    const { uniforms } = this.view;
    const focal = 2 * pxPerM * distanceM;
    const scales = [focal / widthPx, focal / heightPx, 1];
    uniforms.uView.set(axes.map((part, index) => part * scales[Math.floor(index / 3)]));
    uniforms.uFocus.set([x, y, distanceM]);
    uniforms.uTint.set(tint);
    uniforms.uDrift = (timeMs / DRIFT_MS) % 1;
    this.view.update();
  }

  private material(source: typeof GROUND, texture: TextureSource, switches: Switches): Material {
    const glProgram = GlProgram.from({ ...source, preferredFragmentPrecision: 'highp' });
    return {
      shader: new Shader({ glProgram, resources: { view: this.view, uTexture: texture } }),
      state: Object.assign(new State(), { blend: false, depthTest: true, depthMask: true, ...switches }),
    };
  }
}
