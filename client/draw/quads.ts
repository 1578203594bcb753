/** A vertex is x, y, z, u, v and a colour, in four bytes each. */
export const VERTEX_WORDS = 6;
export const QUAD_WORDS = 4 * VERTEX_WORDS;

/** A growing list of quads, in the form that the GPU reads. A triangle repeats its last corner. */
export class Quads {
  floats = new Float32Array(4 * QUAD_WORDS);
  colours = new Int32Array(this.floats.buffer);
  words = 0;
  /** How many of them the GPU has already. */
  uploadedWords = 0;

  get count(): number {
    return this.words / QUAD_WORDS;
  }

  clear(): void {
    this.words = 0;
    this.uploadedWords = 0;
  }

  /** Makes room for that many more quads. */
  reserve(quads: number): void {
    const needed = this.words + quads * QUAD_WORDS;
    if (needed <= this.floats.length) return;
    const grown = new Int32Array(2 * needed);
    grown.set(this.colours);
    this.colours = grown;
    this.floats = new Float32Array(grown.buffer);
  }

  append(other: Quads): void {
    this.reserve(other.count);
    this.colours.set(other.colours.subarray(0, other.words), this.words);
    this.words += other.words;
  }

  /** Room must have been reserved. */
  vertex(x: number, y: number, z: number, colour: number, u = 0, v = 0): void {
    const { floats, words } = this;
    floats[words] = x;
    floats[words + 1] = y;
    floats[words + 2] = z;
    floats[words + 3] = u;
    floats[words + 4] = v;
    this.colours[words + 5] = colour;
    this.words = words + VERTEX_WORDS;
  }
}
