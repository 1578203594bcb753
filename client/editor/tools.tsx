import type { VNode } from 'preact';
import { device } from '../input/device.ts';
import { Button } from '../ui/parts/controls.tsx';
import { TOOL_KEYS } from './commands.ts';
import { draft, fitTrack, notice, type Tool, tool, viewport } from './session.ts';

const TOOLS: Record<Tool, { name: string; hint: string; touchHint?: string; icon: string }> = {
  select: {
    name: 'Move',
    hint: 'Drag a point to move it, with Shift to pull its neighbours. Double-click to add one.',
    touchHint: 'Drag a point to move it, or tap it to change it. Pinch to zoom.',
    icon: 'M5 3l14 8-6 2-3 7z',
  },
  sketch: {
    name: 'Draw',
    hint: 'Draw a whole lap in one stroke, ending where you began.',
    icon: 'M3 17c3-12 8-15 8-9s-4 12 1 11 5-9 9-9',
  },
  point: {
    name: 'Point',
    hint: 'Click to lead the road through a new point.',
    icon: 'M2 18q3-5 7-6M15 11q4-1 7-6M12 8.500a3 3 0 1 0 .01 0',
  },
  zone: {
    name: 'Surface',
    hint: 'Click to lay a patch, then choose sand, ice, water or another surface.',
    icon: 'M12 3q7 8 7 12a7 6 0 0 1-14 0q0-4 7-12',
  },
  ramp: { name: 'Ramp', hint: 'Click the road to build a ramp across it.', icon: 'M3 19h18V8z' },
  boost: { name: 'Boost', hint: 'Click the road to lay a boost pad.', icon: 'M5 12l7-7 7 7M5 20l7-7 7 7' },
  prop: { name: 'Prop', hint: 'Click to put down something solid.', icon: 'M10 4h4l4 16H6zM3 20h18M8 13h8' },
};

function hintFor(using: Tool): string {
  const { hint, touchHint = hint.replace('Click', 'Tap') } = TOOLS[using];
  return device.value === 'touch' ? touchHint : hint;
}

export function Glyph({ path }: { path: string }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function Toolbox(): VNode {
  const pick = (picked: Tool): void => {
    tool.value = picked;
    notice.value = '';
    draft.selection.value = undefined;
  };
  return (
    <fieldset class="editor-tools" aria-label="Tools">
      {(Object.keys(TOOLS) as Tool[]).map((id) => (
        <button
          key={id}
          type="button"
          aria-pressed={tool.value === id}
          title={`${TOOLS[id].name} (${TOOL_KEYS[id]})`}
          onClick={() => pick(id)}
        >
          <Glyph path={TOOLS[id].icon} />
          {TOOLS[id].name}
        </button>
      ))}
    </fieldset>
  );
}

/** What floats over the map: a hint or an error, and the zoom. */
export function MapOverlay(): VNode {
  return (
    <>
      {notice.value ? (
        <p class="editor-hint bad" role="alert">
          {notice.value}
        </p>
      ) : (
        <p class="editor-hint">{hintFor(tool.value)}</p>
      )}
      <div class="editor-zoom">
        <Button look="small" icon="plus" label="Zoom in" onClick={() => viewport.zoom(1.4)} />
        <Button look="small square" label="Zoom out" onClick={() => viewport.zoom(1 / 1.4)}>
          <Glyph path="M5 12h14" />
        </Button>
        <Button look="small" icon="expand" label="Show the whole track" onClick={fitTrack} />
      </div>
    </>
  );
}
