import type { ComponentProps } from 'preact';
import { distanceBetween, type Point } from '#shared/math/geometry.ts';
import type { Selection } from './edits.ts';
import { drag, dragGrip, type Gesture, type Grip, pan, place, sketch } from './gestures.ts';
import { draft, notice, stroke, tool, viewport } from './session.ts';

/** A press that moves less than this is a click. */
const SLOP_PX = 3;
const ZOOM_PER_WHEEL_PX = 0.002;
const WHEEL_LINE_PX = 30;

function placeOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function begin(event: PointerEvent, at: Point): Gesture {
  const { list, index, grip } =
    (event.target as Element).closest<SVGElement>('[data-list], [data-grip]')?.dataset ?? {};
  const using = tool.value;
  if (event.button !== 0) return pan(at);
  if (using === 'sketch') return sketch(at);
  if (grip && draft.selection.value) return dragGrip(grip as Grip, draft.selection.value);
  const selection = { list, index: Number(index) } as Selection;
  const isSelected = list === draft.selection.value?.list && selection.index === draft.selection.value?.index;
  const isToolsOwn = using === 'point' ? list === 'points' : using === 'prop' ? list === 'props' : isSelected;
  if (list && (using === 'select' || isToolsOwn)) return drag(selection, at);
  if (using !== 'select') return place(using, at);
  draft.selection.value = undefined;
  return pan(at);
}

function onDblClick(event: MouseEvent): void {
  if (tool.value !== 'select' || draft.selection.value) return;
  place('point', placeOf(event));
  draft.endGesture();
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const at = placeOf(event);
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
  viewport.hold(viewport.toWorld(at), at, Math.exp(-pixels * ZOOM_PER_WHEEL_PX));
}

/** Turns the map's pointer events into gestures: one pointer uses the tool, and two pinch. */
export function pointerHandlers(): ComponentProps<'svg'> {
  const down = new Map<number, Point>();
  let gesture: Gesture | undefined;
  let hasMoved = false;

  const onPointerDown = (event: PointerEvent): void => {
    const at = placeOf(event);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    draft.endGesture();
    notice.value = '';
    stroke.value = [];
    hasMoved = false;
    gesture = down.size === 1 ? begin(event, at) : undefined;
  };
  const onPointerMove = (event: PointerEvent): void => {
    const [before, at] = [down.get(event.pointerId), placeOf(event)];
    if (!before || (!hasMoved && distanceBetween(before, at) < SLOP_PX)) return;
    hasMoved = true;
    down.set(event.pointerId, at);
    gesture?.move(at, event.shiftKey);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      viewport.hold(viewport.toWorld(other), other, distanceBetween(at, other) / distanceBetween(before, other) || 1);
  };
  const onPointerUp = (event: PointerEvent): void => {
    down.delete(event.pointerId);
    gesture?.end?.();
    gesture = undefined;
    draft.endGesture();
  };
  const onContextMenu = (event: MouseEvent): void => event.preventDefault();
  return {
    onPointerDown,
    onPointerMove,
    onPointerUp,
    onPointerCancel: onPointerUp,
    onDblClick,
    onWheel,
    onContextMenu,
  };
}
