import type { VNode } from 'preact';
import type { Prop, TrackPoint, Zone } from '#shared/track/format.ts';
import { TRACK_LIMITS as LIMITS, PROP_KINDS, SURFACES, ZONE_SHAPES } from '#shared/track/kinds.ts';
import { Button, Select } from '../ui/parts/controls.tsx';
import { Panel } from '../ui/parts/layout.tsx';
import { removeSelected, splitSelected } from './commands.ts';
import { type Changes, canRemove, change, itemOf, type Selection, startAt, withWidth } from './edits.ts';
import { choices, NumberField, Slider } from './fields.tsx';
import { brush, draft } from './session.ts';

type Setter = (changes: Changes, gesture?: string) => void;

function PointFields({ point, index, set }: { point: TrackPoint; index: number; set: Setter }): VNode {
  const file = draft.file.value;
  const runoff = point.runoff ?? file.runoff;
  return (
    <>
      <Slider
        label={`Width: ${point.width} m`}
        value={point.width}
        min={LIMITS.minWidthM}
        max={LIMITS.maxWidthM}
        onChange={(width) => set({ width }, 'width')}
      />
      <Slider
        label={`Run-off: ${runoff} m`}
        value={runoff}
        min={0}
        max={LIMITS.maxRunoffM}
        onChange={(runoff) => set({ runoff }, 'runoff')}
      />
      <div class="row whole">
        <Button
          look="small"
          icon="flag"
          disabled={index === 0}
          onClick={() => draft.edit(startAt(file, index), undefined, { list: 'points', index: 0 })}
        >
          Start here
        </Button>
        <Button look="small" icon="plus" onClick={splitSelected}>
          Add next
        </Button>
        <Button look="small" onClick={() => draft.edit(withWidth(file, point.width))}>
          This width everywhere
        </Button>
      </div>
    </>
  );
}

function ZoneFields({ zone, set }: { zone: Zone; set: Setter }): VNode {
  const size = { min: 2, max: LIMITS.maxZoneSizeM };
  const setSurface = (surface: Zone['surface']): void => {
    if (surface !== 'ramp' && surface !== 'boost') brush.surface = surface;
    set({ surface });
  };
  return (
    <>
      <Select label="Surface" value={zone.surface} options={choices(SURFACES)} onChange={setSurface} />
      <Select label="Shape" value={zone.shape} options={choices(ZONE_SHAPES)} onChange={(shape) => set({ shape })} />
      <NumberField label="Width (m)" value={zone.width} {...size} onChange={(width) => set({ width })} />
      <NumberField label="Length (m)" value={zone.length} {...size} onChange={(length) => set({ length })} />
      <NumberField
        label="Heading (°)"
        value={zone.headingDeg}
        min={-360}
        max={360}
        onChange={(headingDeg) => set({ headingDeg })}
      />
    </>
  );
}

function PropFields({ prop, set }: { prop: Prop; set: Setter }): VNode {
  const setKind = (kind: Prop['kind']): void => {
    brush.kind = kind;
    set({ kind });
  };
  return (
    <>
      <Select label="Kind" value={prop.kind} options={choices(PROP_KINDS)} onChange={setKind} />
      <NumberField
        label="Radius (m)"
        value={prop.radius}
        min={0.5}
        max={LIMITS.maxPropRadiusM}
        onChange={(radius) => set({ radius })}
      />
    </>
  );
}

const NOUNS = { points: 'Point', zones: 'Zone', props: 'Prop' };

/** The selected point, zone or prop. */
export function Inspector({ selection }: { selection: Selection }): VNode {
  const file = draft.file.value;
  const { list, index } = selection;
  const { x, y } = itemOf(file, selection);
  const set: Setter = (changes, gesture) => draft.edit(change(draft.file.value, selection, changes), gesture);
  const range = { min: -LIMITS.maxCoordinateM, max: LIMITS.maxCoordinateM };
  const remove = (
    <Button look="small danger" disabled={!canRemove(file, selection)} onClick={removeSelected}>
      Delete
    </Button>
  );
  return (
    <Panel title={`${NOUNS[list]} ${index + 1}`} actions={remove}>
      <div class="editor-fields">
        <NumberField label="X (m)" value={x} {...range} onChange={(x) => set({ x })} />
        <NumberField label="Y (m)" value={y} {...range} onChange={(y) => set({ y })} />
        {list === 'points' && <PointFields point={file.points[index]} index={index} set={set} />}
        {list === 'zones' && <ZoneFields zone={file.zones[index]} set={set} />}
        {list === 'props' && <PropFields prop={file.props[index]} set={set} />}
      </div>
    </Panel>
  );
}
