import { distanceBetween, type Point } from '#shared/math/geometry.ts';
import { clamp } from '#shared/math/scalar.ts';
import { TRACK_LIMITS as LIMITS } from '#shared/track/kinds.ts';
import * as edits from './edits.ts';
import { brush, draft, notice, showError, stroke, type Tool, tool, viewport, workshop } from './session.ts';

/** What a pointer does from its press to its release. Places are on the screen. */
export interface Gesture {
  move(at: Point, isPulling: boolean): void;
  end?(): void;
}

/** The handles of the selected item. */
export type Grip = 'width' | 'size' | 'turn';

const DRAG = 'drag';
const SKETCH_STEP_PX = 5;

export function pan(from: Point): Gesture {
  const held = viewport.toWorld(from);
  return { move: (at) => viewport.hold(held, at) };
}

export function drag(selection: edits.Selection, from: Point): Gesture {
  const file = draft.file.value;
  const [item, start] = [edits.itemOf(file, selection), viewport.toWorld(from)];
  draft.selection.value = selection;
  return {
    move(at: Point, isPulling: boolean): void {
      const now = viewport.toWorld(at);
      const to = { x: item.x + now.x - start.x, y: item.y + now.y - start.y };
      const isRoad = isPulling && selection.list === 'points';
      draft.edit(isRoad ? edits.pull(file, selection.index, to) : edits.move(file, selection, to), DRAG);
    },
  };
}

function gripChanges(grip: Grip, item: edits.Changes & Point, to: Point): edits.Changes {
  const [dx, dy] = [to.x - item.x, to.y - item.y];
  if (grip === 'turn') return { headingDeg: Math.round((Math.atan2(dx, -dy) * 180) / Math.PI) + 0 };
  if (grip === 'width')
    return { width: edits.tenths(clamp(2 * Math.hypot(dx, dy), LIMITS.minWidthM, LIMITS.maxWidthM)) };
  const heading = ((item.headingDeg ?? 0) * Math.PI) / 180;
  const size = (half: number): number => edits.tenths(clamp(2 * Math.abs(half), 2, LIMITS.maxZoneSizeM));
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return { width: size(dx * cos + dy * sin), length: size(dx * sin - dy * cos) };
}

export function dragGrip(grip: Grip, selection: edits.Selection): Gesture {
  const file = draft.file.value;
  const item = edits.itemOf(file, selection);
  return {
    move: (at) => draft.edit(edits.change(file, selection, gripChanges(grip, item, viewport.toWorld(at))), DRAG),
  };
}

/** Puts down what the tool makes, and goes on to drag it. */
export function place(using: Tool, from: Point): Gesture {
  const [file, at] = [draft.file.value, viewport.toWorld(from)];
  const road = edits.nearestSample(draft.centreLine.value.samples, at);
  const added =
    using === 'point'
      ? edits.addPoint(file, road?.point ?? 0, at)
      : using === 'prop'
        ? edits.addProp(file, brush.kind, at)
        : edits.addZone(file, using === 'ramp' || using === 'boost' ? using : brush.surface, at, road);
  if (!added) {
    notice.value = 'The track holds as many of these as it may.';
    return pan(from);
  }
  draft.edit(added.file, DRAG, added.selection);
  return drag(added.selection, from);
}

async function finishSketch(): Promise<void> {
  try {
    if (stroke.value.length < 10) return;
    const widthM = Math.max(12, draft.file.value.points[0].width);
    const points = await workshop.run('sketch', { stroke: stroke.value, widthM });
    draft.replace({ ...draft.file.value, points, zones: [], props: [] });
    tool.value = 'select';
  } catch (error) {
    showError(error);
  } finally {
    stroke.value = [];
  }
}

export function sketch(from: Point): Gesture {
  let last = from;
  stroke.value = [viewport.toWorld(from)];
  return {
    move(at: Point): void {
      if (distanceBetween(last, at) < SKETCH_STEP_PX) return;
      last = at;
      stroke.value = [...stroke.value, viewport.toWorld(at)];
    },
    end: finishSketch,
  };
}
