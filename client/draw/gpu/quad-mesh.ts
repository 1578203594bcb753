import { Buffer, BufferUsage, Geometry, type Shader, type State, type WebGLRenderer } from 'pixi.js';
import { QUAD_WORDS, Quads, VERTEX_WORDS } from '../quads.ts';

const QUAD_INDICES = [0, 1, 2, 0, 2, 3];

function indicesFor(quads: number): Uint32Array {
  return new Uint32Array(6 * quads).map((_, index) => 4 * Math.floor(index / 6) + QUAD_INDICES[index % 6]);
}

export interface Material {
  shader: Shader;
  state: State;
}

/** Quads and their copy on the GPU, drawn in one call. */
export class QuadMesh {
  readonly quads = new Quads();
  private readonly vertices = new Buffer({
    data: this.quads.floats,
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
    shrinkToFit: false,
  });
  private readonly geometry: Geometry;

  constructor() {
    const shared = { buffer: this.vertices, stride: 4 * VERTEX_WORDS };
    this.geometry = new Geometry({
      attributes: {
        aPosition: { ...shared, format: 'float32x3', offset: 0 },
        aUv: { ...shared, format: 'float32x2', offset: 12 },
        aColour: { ...shared, format: 'unorm8x4', offset: 20 },
      },
      indexBuffer: indicesFor(this.quads.floats.length / QUAD_WORDS),
    });
  }

  private upload(): void {
    const { floats, words, uploadedWords } = this.quads;
    if (floats !== this.vertices.data) {
      this.vertices.data = floats;
      this.geometry.indexBuffer.data = indicesFor(floats.length / QUAD_WORDS);
    } else if (words > uploadedWords) {
      this.vertices.update(4 * (words - uploadedWords), 4 * uploadedWords);
    }
    this.quads.uploadedWords = words;
  }

  draw(renderer: WebGLRenderer, { shader, state }: Material): void {
    const size = 6 * this.quads.count;
    if (size === 0) return;
    this.upload();
    renderer.encoder.draw({ geometry: this.geometry, shader, state, size });
  }
}
