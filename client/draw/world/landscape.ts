import { boundsAround, distanceBetween, type Point } from '#shared/math/geometry.ts';
import { SpatialHash } from '#shared/math/spatial-hash.ts';
import { createScenery } from '#shared/track/scenery.ts';
import { CHUNK_M, chunkKey } from '#shared/track/tiles.ts';
import type { Sample, Track } from '#shared/track/track.ts';
import { zoneTest } from '#shared/track/zones.ts';
import type { Camera } from '../../view/camera.ts';
import type { Shot } from '../../view/shot.ts';
import { byLayer, type MovingLayers, STILL_LAYERS, type StillLayers } from '../layers.ts';
import { STAND } from '../models/trackside.ts';
import { Quads } from '../quads.ts';
import { LOOKS, type Look } from './looks.ts';
import { MAX_CLEARANCE_M, type Patch, type Site } from './patch.ts';
import { roadPatches } from './road.ts';
import { standPatches, startPatches } from './start.ts';
import { CHUNK_RADIUS_M, groundPatch, propPatch, sceneryPatch } from './terrain.ts';
import { wallPatches } from './walls.ts';
import { zonePatches } from './zones.ts';

/** What has left the view stays in the layers until it is this share of them, so that most frames only add a little. */
const MAX_STALE_SHARE = 0.3;

const wallReachM = (sample: Sample): number => Math.max(sample.leftM, sample.rightM);

/** Everything about a track that stands still. Only what is in view is built, so a frame's cost is the same on any track. */
export class Landscape implements Site {
  readonly look: Look;
  private readonly samples = new SpatialHash<Sample>(CHUNK_M);
  private readonly patches = new SpatialHash<Patch>(2 * CHUNK_M);
  private readonly ponds: readonly ReturnType<typeof zoneTest>[];
  private readonly stands: readonly Patch[];
  private readonly scenery: ReturnType<typeof createScenery>;
  private chunks = new Map<number, Patch[]>();
  private built = new Map<Patch, StillLayers>();

  constructor(readonly track: Track) {
    this.look = LOOKS[track.file.theme];
    this.scenery = createScenery(track);
    this.ponds = track.file.zones.filter(({ surface }) => surface === 'water').map((zone) => zoneTest(zone, 2));
    for (const sample of track.samples)
      this.samples.add(sample, boundsAround(sample, wallReachM(sample) + MAX_CLEARANCE_M));
    this.stands = standPatches(this);
    const props = track.file.props.map((prop) => propPatch(this, prop));
    const all = [zonePatches(this), startPatches(this), roadPatches(this), wallPatches(this), this.stands, props];
    for (const patch of all.flat()) this.patches.add(patch, boundsAround(patch, patch.radiusM));
  }

  clearanceM(point: Point): number {
    let least = MAX_CLEARANCE_M;
    this.samples.forEachNear(boundsAround(point, 0), (sample) => {
      const dx = point.x - sample.x;
      const dy = point.y - sample.y;
      const wallM = sample.dirX * dy - sample.dirY * dx > 0 ? sample.rightM : sample.leftM;
      least = Math.min(least, Math.sqrt(dx * dx + dy * dy) - wallM);
    });
    return least;
  }

  isWet(point: Point): boolean {
    return this.ponds.some((contains) => contains(point.x, point.y));
  }

  /** Brings the layers up to date with all that the camera sees. */
  gather(camera: Camera, layers: StillLayers): void {
    const seen = this.patchesSeen(camera);
    const { built } = this;
    const kept = seen.filter((patch) => built.has(patch)).length;
    if (kept <= (1 - MAX_STALE_SHARE) * built.size) {
      this.built = new Map();
      for (const layer of STILL_LAYERS) layers[layer].clear();
    }
    for (const patch of seen) {
      if (this.built.has(patch)) continue;
      const own = built.get(patch) ?? build(patch);
      this.built.set(patch, own);
      for (const layer of STILL_LAYERS) layers[layer].append(own[layer]);
    }
  }

  animate(shot: Shot, layers: MovingLayers): void {
    for (const patch of this.built.keys()) patch.animate?.(shot, layers);
  }

  /** The chunks come last, since most of the ground that other patches cover is then never shaded. */
  private patchesSeen(camera: Camera): Patch[] {
    const found = new Set<Patch>();
    const consider = (patch: Patch): void => {
      if (camera.sees(patch.x, patch.y, patch.radiusM)) found.add(patch);
    };
    this.patches.forEachNear(camera.bounds(0), consider);
    const chunks = new Map<number, Patch[]>();
    const { minX, minY, maxX, maxY } = camera.bounds(CHUNK_M);
    for (let row = Math.floor(minY / CHUNK_M); row * CHUNK_M < maxY; row++) {
      for (let column = Math.floor(minX / CHUNK_M); column * CHUNK_M < maxX; column++) {
        if (!camera.sees((column + 0.5) * CHUNK_M, (row + 0.5) * CHUNK_M, CHUNK_RADIUS_M)) continue;
        const key = chunkKey(column * CHUNK_M, row * CHUNK_M);
        chunks.set(key, this.chunks.get(key) ?? this.chunkPatches(column, row));
      }
    }
    this.chunks = chunks;
    for (const patches of chunks.values()) patches.forEach(consider);
    return [...found];
  }

  private chunkPatches(column: number, row: number): Patch[] {
    const items = this.scenery(column, row).filter((item) =>
      this.stands.every((stand) => distanceBetween(stand, item) > STAND.lengthM / 2 + item.radiusM),
    );
    return [groundPatch(this, column, row), ...items.map((item) => sceneryPatch(this, item))];
  }
}

function build(patch: Patch): StillLayers {
  const layers = byLayer(STILL_LAYERS, () => new Quads());
  patch.build(layers);
  return layers;
}
