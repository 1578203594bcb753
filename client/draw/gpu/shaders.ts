import { TO_SUN } from '../models/stamp.ts';

/** The grain texture repeats at this interval. */
export const GRAIN_M = 32;

// Depth is shared out so that the order of drawing hardly matters, and no pixel of ground is shaded twice for nothing:
// solids take -1 to 0 by their distance, shadows exactly 0 (so that two never darken one pixel), and the ground's
// layers, which all lie in one plane, fixed depths from 0 to 1.
const VERTEX = `
  in vec3 aPosition;
  in vec2 aUv;
  in vec4 aColour;
  uniform mat3 uView;
  uniform vec3 uFocus;
  const float NEAR_M = 4.0;

  vec4 project(vec2 place, float height) {
    vec3 seen = vec3(place - uFocus.xy, height) * uView;
    return vec4(seen.xy, -NEAR_M, seen.z + uFocus.z);
  }

  vec4 projectLayer() {
    vec4 clip = project(aPosition.xy, 0.0);
    return vec4(clip.xy, aPosition.z * clip.w, clip.w);
  }

  vec2 grainUv() {
    return aPosition.xy / ${GRAIN_M}.0 - floor(uFocus.xy / ${GRAIN_M}.0);
  }
`;

const FRAGMENT = `
  out vec4 finalColor;
  uniform sampler2D uTexture;
`;

interface Source {
  vertex: string;
  fragment: string;
}

function program(varyings: readonly string[], vertexMain: string, fragmentMain: string, uniforms = ''): Source {
  const declared = (direction: string): string => varyings.map((varying) => `${direction} ${varying};\n`).join('');
  return {
    vertex: `${VERTEX}${declared('out')}${uniforms}\nvoid main() {${vertexMain}}`,
    fragment: `${FRAGMENT}${declared('in')}${uniforms}\nvoid main() {${fragmentMain}}`,
  };
}

/** `aUv` is a channel of the grain texture, and how strongly it shows. */
export const GROUND = program(
  ['vec3 vColour', 'vec2 vUv', 'vec3 vGrain'],
  `gl_Position = projectLayer();
   vColour = aColour.rgb * uTint;
   vUv = grainUv();
   vGrain = aUv.y * vec3(equal(vec3(aUv.x), vec3(0.0, 1.0, 2.0)));`,
  'finalColor = vec4(vColour * (1.0 + dot(texture(uTexture, vUv).rgb - 0.5, vGrain)), 1.0);',
  'uniform vec3 uTint;',
);

/** `aUv.x` rises to 1 at the shore. Ripples are where two drifting copies of a smooth noise add up to one level. */
export const WATER = program(
  ['vec3 vColour', 'vec4 vUvs', 'float vShore'],
  `gl_Position = projectLayer();
   vColour = aColour.rgb;
   vUvs = vec4(grainUv() + uDrift * vec2(2.0, 1.0), grainUv().yx + uDrift * vec2(1.0, -3.0));
   vShore = aUv.x;`,
  `float wave = texture(uTexture, vUvs.xy).a + texture(uTexture, vUvs.zw).a - 1.0;
   float ripple = 1.0 - smoothstep(0.015, 0.05, abs(wave - 0.12));
   float foam = smoothstep(0.74, 0.78, vShore + 0.4 * wave);
   finalColor = vec4(mix(vColour * (1.0 + 0.16 * wave), vec3(1.0), max(0.24 * ripple, 0.85 * foam)) * uTint, 1.0);`,
  'uniform vec3 uTint; uniform float uDrift;',
);

export const SOLID = program(
  ['vec4 vColour'],
  'gl_Position = project(aPosition.xy, aPosition.z); vColour = aColour;',
  'finalColor = vColour;',
);

/** Flattens solids onto the ground, along the sun's rays. */
export const SHADOW = program(
  [],
  `vec4 clip = project(aPosition.xy - aPosition.z * vec2(${TO_SUN[0] / TO_SUN[2]}, ${TO_SUN[1] / TO_SUN[2]}), 0.0);
   gl_Position = vec4(clip.xy, 0.0, clip.w);`,
  'finalColor = vec4(0.015, 0.025, 0.1, 0.38);',
);

export const SPRITE = program(
  ['vec4 vColour', 'vec2 vUv'],
  'gl_Position = project(aPosition.xy, aPosition.z); vColour = aColour; vUv = aUv;',
  'finalColor = vColour * texture(uTexture, vUv);',
);
