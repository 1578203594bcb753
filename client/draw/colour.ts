// Colours are 0xRRGGBB.

export const INK = 0x1b1f33;
export const CREAM = 0xfff6e5;
export const RED = 0xf0453a;
export const YELLOW = 0xffc93c;
export const STEEL = 0xc5cad8;
export const WHITE = 0xffffff;

export function mix(from: number, to: number, share: number): number {
  const channel = (shift: number): number => {
    const start = (from >> shift) & 0xff;
    return Math.round(start + (((to >> shift) & 0xff) - start) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** A vertex's colour: the bytes R, G, B and A, multiplied by its alpha. */
export function vertexColour(colour: number, alpha = 1): number {
  return lightColour(colour, alpha) | ((255 * alpha) << 24);
}

/** A vertex colour that adds to what is behind it, and hides none of it. */
export function lightColour(colour: number, strength: number): number {
  const [red, green, blue] = [(colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff];
  return (red * strength) | ((green * strength) << 8) | ((blue * strength) << 16);
}
