import { TO_SUN } from '../models/stamp.ts';

/** The grain texture repeats at this interval. */
const GRAIN_M = 32;

// Depth is shared out so that the order of drawing hardly matters, and no pixel of ground is shaded twice for nothing:
// solids take -1 to 0 by their distance, shadows exactly 0 (so that two never darken one pixel), and the ground's
// layers, which all lie in one plane, fixed depths from 0 to 1.
const VERTEX = `
  in vec3 aPosition;
  in vec2 aUv;
  in vec4 aColour;
  uniform mat3 uView;
  uniform vec3 uFocus;
  uniform vec3 uTint;
  uniform float uDrift;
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
  uniform vec3 uTint;
`;

interface Source {
  vertex: string;
  fragment: string;
}

function program(varyings: readonly string[], vertexMain: string, fragmentMain: string): Source {
  const declared = (direction: string): string => varyings.map((varying) => `${direction} ${varying};\n`).join('');
  return {
    vertex: `${VERTEX}${declared('out')}\nvoid main() {${vertexMain}}`,
    fragment: `${FRAGMENT}${declared('in')}\nvoid main() {${fragmentMain}}`,
  };
}

const GROUND_VERTEX = 'gl_Position = projectLayer(); vColour = aColour.rgb * uTint;';

/** `aUv` is a channel of the grain texture, and how strongly it shows. */
export const GROUND = program(
  ['vec3 vColour', 'vec2 vUv', 'vec3 vGrain'],
  `${GROUND_VERTEX}
   vUv = grainUv();
   vGrain = aUv.y * vec3(equal(vec3(aUv.x), vec3(0.0, 1.0, 2.0)));`,
  'finalColor = vec4(vColour * (1.0 + dot(texture(uTexture, vUv).rgb - 0.5, vGrain)), 1.0);',
);

export const PLAIN_GROUND = program(['vec3 vColour'], GROUND_VERTEX, 'finalColor = vec4(vColour, 1.0);');

/** `aUv.x` rises to 1 at the shore. Ripples are where two drifting patterns add up to one level. */
function water(findWave: string): Source {
  return program(
    ['vec3 vColour', 'vec4 vUvs', 'float vShore'],
    `${GROUND_VERTEX}
     vUvs = vec4(grainUv() + uDrift * vec2(2.0, 1.0), grainUv().yx + uDrift * vec2(1.0, -3.0));
     vShore = aUv.x;`,
    `${findWave}
     float ripple = clamp(1.4 - 28.0 * abs(wave - 0.12), 0.0, 1.0);
     float foam = clamp(25.0 * (vShore + 0.4 * wave - 0.74), 0.0, 1.0);
     finalColor = vec4(mix(vColour * (1.0 + 0.16 * wave), uTint, max(0.24 * ripple, 0.85 * foam)), 1.0);`,
  );
}

export const WATER = water('float wave = texture(uTexture, vUvs.xy).a + texture(uTexture, vUvs.zw).a - 1.0;');

export const PLAIN_WATER = water(
  `vec4 swell = abs(fract(vUvs * vec4(3.0, 7.0, 5.0, 4.0) + 2.0 * vUvs.yxwz) - 0.5);
   float wave = dot(swell, vec4(0.45)) - 0.45;`,
);

const SOLID_VERTEX = 'gl_Position = project(aPosition.xy, aPosition.z); vColour = aColour;';

export const SOLID = program(['vec4 vColour'], SOLID_VERTEX, 'finalColor = vColour;');

export const X_RAY = program(['vec4 vColour'], SOLID_VERTEX, 'finalColor = 0.45 * vColour;');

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
