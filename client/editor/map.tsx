import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import * as plan from '#shared/check/plan.ts';
import type { Zone } from '#shared/track/format.ts';
import { Handles, ProblemMarks } from './handles.tsx';
import { pointerHandlers } from './pointers.ts';
import { draft, fitTrack, stroke, tool, verdict, viewport } from './session.ts';
import { thinned } from './thinning.ts';

/** The lines of the backdrop's grid are a power of ten metres apart, and at least this far on the screen. */
const MIN_GRID_PX = 24;
/** The road is drawn about this near to its true shape. */
const TOLERANCE_PX = 0.25;

/** In steps of four, so that zooming seldom draws the road again. */
const toleranceM = computed(() => 4 ** Math.floor(Math.log2(TOLERANCE_PX / viewport.view.value.scale) / 2));

function Road(): VNode {
  const { samples } = draft.centreLine.value;
  const { ground } = draft.file.value;
  const paths = useMemo(() => {
    const outline = thinned(samples, toleranceM.value);
    return {
      runoff: plan.bandPath(outline, ({ halfWidthM, runoffM }) => halfWidthM + runoffM),
      edge: plan.bandPath(outline, ({ halfWidthM }) => halfWidthM),
      road: plan.bandPath(outline, ({ halfWidthM }) => halfWidthM - 0.5),
      arrows: plan.arrowsPath(samples, 24),
      start: samples.length > 0 ? plan.acrossPath(samples[0]) : '',
    };
  }, [samples, toleranceM.value]);
  return (
    <g>
      <path d={verdict.value?.paths?.walls ?? paths.runoff} fill={plan.SURFACE_COLOURS[ground]} />
      <path d={paths.edge} fill="#fff6e5" />
      <path d={paths.road} fill={plan.SURFACE_COLOURS.road} />
      <path class="arrows" d={paths.arrows} />
      <path class="start" d={paths.start} />
      <path class="start checks" d={paths.start} />
    </g>
  );
}

function ZoneShape({ zone, index }: { zone: Zone; index: number }): VNode {
  const size = Math.min(zone.width, zone.length) / 3;
  return (
    <g class="item" data-list="zones" data-index={index} transform={plan.zoneTransform(zone)}>
      <path d={plan.zonePath(zone)} fill={plan.SURFACE_COLOURS[zone.surface]} />
      {(zone.surface === 'ramp' || zone.surface === 'boost') && (
        <path class="pointing" d={`M${-size},${size / 2} 0,${-size / 2} ${size},${size / 2}`} />
      )}
    </g>
  );
}

function Items(): VNode {
  const { zones, props } = draft.file.value;
  return (
    <g>
      {zones.map((zone, index) => (
        <ZoneShape key={index} zone={zone} index={index} />
      ))}
      {props.map(({ kind, x, y, radius }, index) => (
        <circle
          key={index}
          class="item prop"
          data-list="props"
          data-index={index}
          cx={x}
          cy={y}
          r={radius}
          fill={plan.PROP_COLOURS[kind]}
        />
      ))}
    </g>
  );
}

/** What the compiler derives, shown as soon as the check has caught up. */
function Derived(): VNode {
  const paths = verdict.value?.paths;
  return (
    <g class="derived">
      <path class="gates" d={paths?.gates} />
      <path class="walls" d={paths?.walls} />
      <path class="slots" d={paths?.grid} />
    </g>
  );
}

function Sketch(): VNode {
  return <polyline class="sketch" points={stroke.value.map(({ x, y }) => `${x},${y}`).join(' ')} />;
}

// Made once, so that panning and zooming redraw none of them.
const LAYERS = [<Road key="road" />, <Items key="items" />, <Derived key="derived" />];

let hasBeenFitted = false;

export function TrackMap(): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const pointers = useMemo(pointerHandlers, []);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      viewport.size.value = { width: contentRect.width, height: contentRect.height };
      if (!hasBeenFitted) fitTrack();
      hasBeenFitted = true;
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const [{ x, y, scale }, { width, height }] = [viewport.view.value, viewport.size.value];
  const [left, top] = [width / 2 - x * scale, height / 2 - y * scale];
  const gridM = 10 ** Math.ceil(Math.log10(MIN_GRID_PX / scale));
  return (
    <div
      ref={frame}
      class="editor-map"
      data-tool={tool.value}
      style={{ backgroundSize: `${gridM * scale}px ${gridM * scale}px`, backgroundPosition: `${left}px ${top}px` }}
    >
      <svg role="img" aria-label="Map of the track" {...pointers}>
        <g transform={`translate(${left} ${top}) scale(${scale})`}>
          <g class="layers">{LAYERS}</g>
          <ProblemMarks />
          {tool.value === 'sketch' ? <Sketch /> : <Handles />}
        </g>
      </svg>
      <span class="editor-scale" style={{ width: `${gridM * scale}px` }}>
        {gridM} m
      </span>
    </div>
  );
}
