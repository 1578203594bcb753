import type { VNode } from 'preact';
import { zonePath, zoneTransform } from '#shared/check/plan.ts';
import { distanceBetween, type Point } from '#shared/math/geometry.ts';
import { beside } from '#shared/track/centre-line.ts';
import type { Zone } from '#shared/track/format.ts';
import { itemOf, type Selection } from './edits.ts';
import type { Grip } from './gestures.ts';
import { checked, draft, viewport } from './session.ts';

/** Points nearer than this on the screen share one handle until the map is zoomed in. */
const HANDLE_SPACING_PX = 15;
const TURN_GRIP_PX = 26;

/** Its children are sized in pixels, at any zoom. */
const pinnedAt = ({ x, y }: Point): string => `translate(${x} ${y}) scale(${1 / viewport.view.value.scale})`;

function GripHandle({ grip, at }: { grip: Grip; at: Point }): VNode {
  return (
    <g class="handle grip" data-grip={grip} transform={pinnedAt(at)}>
      {grip === 'turn' ? <circle r={6} /> : <rect x={-5} y={-5} width={10} height={10} rx={2} />}
    </g>
  );
}

function ZoneGrips({ zone }: { zone: Zone }): VNode {
  const turnAt = { x: 0, y: -zone.length / 2 - TURN_GRIP_PX / viewport.view.value.scale };
  return (
    <g transform={zoneTransform(zone)}>
      <path class="outline" d={`${zonePath(zone)}M0,${-zone.length / 2}V${turnAt.y}`} />
      <GripHandle grip="turn" at={turnAt} />
      <GripHandle grip="size" at={{ x: zone.width / 2, y: zone.length / 2 }} />
    </g>
  );
}

function Grips({ selection }: { selection: Selection }): VNode | null {
  const file = draft.file.value;
  if (selection.list === 'zones') return <ZoneGrips zone={file.zones[selection.index]} />;
  const { x, y, radius = 0, width = 0 } = itemOf(file, selection);
  if (selection.list === 'props')
    return <circle class="outline" cx={x} cy={y} r={radius + 4 / viewport.view.value.scale} />;
  const sample = draft.centreLine.value.samples.find(({ point }) => point >= selection.index);
  if (!sample || width * viewport.view.value.scale < 2 * HANDLE_SPACING_PX) return null;
  const [left, right] = [-1, 1].map((side) => beside({ ...sample, x, y }, (side * width) / 2));
  return (
    <g>
      <path class="outline" d={`M${left.x},${left.y} ${right.x},${right.y}`} />
      <GripHandle grip="width" at={left} />
      <GripHandle grip="width" at={right} />
    </g>
  );
}

export function Handles(): VNode {
  const selection = draft.selection.value;
  const selected = selection?.list === 'points' ? selection.index : -1;
  const apartM = HANDLE_SPACING_PX / viewport.view.value.scale;
  let last: Point | undefined;
  const handles = draft.file.value.points.flatMap((point, index) => {
    if (!viewport.shows(point) || (index !== selected && last && distanceBetween(last, point) < apartM)) return [];
    last = point;
    const look = index === selected ? 'selected' : index === 0 ? 'first' : '';
    return (
      <g key={index} class={`handle ${look}`} data-list="points" data-index={index} transform={pinnedAt(point)}>
        <circle class="reach" r={12} />
        <circle r={index === selected ? 7 : 4.5} />
      </g>
    );
  });
  return (
    <g>
      {handles}
      {selection && <Grips selection={selection} />}
    </g>
  );
}

export function ProblemMarks(): VNode {
  return (
    <g class="marks">
      {checked.value?.verdict.problems.map(
        ({ x, y }, index) =>
          x !== undefined &&
          y !== undefined && (
            <g key={index} transform={pinnedAt({ x, y })}>
              <circle class="ring" r={20} />
              <circle cy={-30} r={11} />
              <text y={-25.5}>{index + 1}</text>
            </g>
          ),
      )}
    </g>
  );
}
