import type { VNode } from 'preact';
import type { Problem } from '#shared/check/problem.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { GROUNDS, TRACK_LIMITS as LIMITS, THEMES } from '#shared/track/kinds.ts';
import { lengthText } from '#shared/track/length-text.ts';
import { formatTime, plural } from '../ui/format.ts';
import { Button, Field, Select } from '../ui/parts/controls.tsx';
import { Icon } from '../ui/parts/icon.tsx';
import { Panel } from '../ui/parts/layout.tsx';
import { resized, reversed } from './edits.ts';
import { choices, NumberField, Slider } from './fields.tsx';
import { Inspector } from './inspector.tsx';
import { checked, draft, fitTrack, verdict, viewport } from './session.ts';

/** Pixels to a metre at which a problem can be seen and mended. */
const CLOSE_UP = 4;

function TrackSettings(): VNode {
  const file = draft.file.value;
  const { lengthM } = draft.centreLine.value;
  const set = (changes: Partial<TrackFile>, gesture?: string): void => draft.edit({ ...file, ...changes }, gesture);
  const setLength = (wantedM: number): void => {
    draft.edit(resized(file, wantedM / (lengthM || wantedM)));
    fitTrack();
  };
  const text = (key: 'name' | 'description', label: string, maxLength: number): VNode => (
    <div class="whole">
      <Field label={label}>
        <input
          value={file[key]}
          maxLength={maxLength}
          dir="auto"
          onInput={({ currentTarget }) => set({ [key]: currentTarget.value }, key)}
        />
      </Field>
    </div>
  );
  return (
    <Panel title="Track">
      <div class="editor-fields">
        {text('name', 'Name', 60)}
        {text('description', 'Description', 300)}
        <Select label="Theme" value={file.theme} options={choices(THEMES)} onChange={(theme) => set({ theme })} />
        <Select label="Ground" value={file.ground} options={choices(GROUNDS)} onChange={(ground) => set({ ground })} />
        <Slider
          label={`Run-off: ${file.runoff} m`}
          value={file.runoff}
          min={0}
          max={LIMITS.maxRunoffM}
          onChange={(runoff) => set({ runoff }, 'runoff')}
        />
        <Slider
          label="Scenery"
          value={file.scenery.density}
          min={0}
          max={1}
          step={0.05}
          onChange={(density) => set({ scenery: { ...file.scenery, density } }, 'scenery')}
        />
        <NumberField
          label="Lap (m)"
          value={Math.round(lengthM)}
          min={LIMITS.minLengthM}
          max={LIMITS.maxLengthM}
          onChange={setLength}
        />
        <Button icon="again" onClick={() => draft.replace(reversed(file))}>
          Reverse
        </Button>
      </div>
    </Panel>
  );
}

function ProblemRow({ problem: { message, atM, x, y }, number }: { problem: Problem; number: number }): VNode {
  const show = (): void => (x === undefined || y === undefined ? fitTrack() : viewport.lookAt({ x, y }, CLOSE_UP));
  return (
    <li>
      <button type="button" class="editor-problem" onClick={show}>
        <b>{number}</b>
        <span>
          {message} {atM !== undefined && <span class="muted">At {atM} m.</span>}
        </span>
      </button>
    </li>
  );
}

function Findings(): VNode {
  const { problems = [], laps = [], lengthM = 0, seats = 0, ok } = checked.value?.verdict ?? {};
  const state = !verdict.value ? 'Checking…' : ok ? 'Ready to race' : plural(problems.length, 'problem');
  const status = (
    <span role="status" class={`badge ${!verdict.value ? 'muted' : ok ? 'good' : 'bad'}`}>
      {verdict.value && <Icon name={ok ? 'check' : 'warning'} />} {state}
    </span>
  );
  const facts = [
    ['Lap', lengthText(lengthM)],
    ['Grid', `${seats}`],
    ...laps.map(({ vehicle, lapMs }) => [vehicle, formatTime(lapMs, 1)]),
  ];
  return (
    <Panel title="Check" actions={status}>
      {problems.length > 0 && (
        <ol class="editor-problems">
          {problems.map((problem, index) => (
            <ProblemRow key={index} problem={problem} number={index + 1} />
          ))}
        </ol>
      )}
      {ok && (
        <dl class="editor-facts">
          {facts.map(([label, value]) => (
            <div key={label}>
              <dt class="label">{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </Panel>
  );
}

export function Sidebar(): VNode {
  const selection = draft.selection.value;
  return (
    <div class="editor-sidebar">
      {selection ? <Inspector selection={selection} /> : <TrackSettings />}
      <Findings />
      {draft.isUnsaved.value && <p class="warn">This browser is not keeping your work. Save it as a file.</p>}
    </div>
  );
}
