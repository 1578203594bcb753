import type { VNode } from 'preact';
import { lengthText } from '#shared/track/length-text.ts';
import { Field } from '../ui/parts/controls.tsx';
import { Panel } from '../ui/parts/layout.tsx';
import { act, outcome, useAnswer } from './api.ts';
import { Confirm, Problem, Table } from './parts.tsx';

interface Library {
  tracks: { id: string; name: string; builtIn: boolean; lengthM: number; seats: number }[];
  refused: { file: string; reason: string }[];
}

async function upload(input: HTMLInputElement): Promise<void> {
  const file = input.files?.[0];
  if (!file) return;
  outcome.value = { ok: true, text: `Checking ${file.name}…` };
  const name = encodeURIComponent(file.name.replace(/\.[^.]*$/, ''));
  await act(`${file.name} is added.`, 'POST', `tracks?name=${name}`, file);
  input.value = '';
}

export function Tracks(): VNode {
  const { answer, error } = useAnswer<Library>('admin/tracks');
  return (
    <Panel title="Tracks">
      <Problem text={error} />
      <Field label="Add a track file, or a GPX, KML, GeoJSON, CSV or SVG file">
        <input type="file" onChange={({ currentTarget }) => upload(currentTarget)} />
      </Field>
      <Table
        rows={answer?.tracks}
        keyOf={({ id }) => id}
        empty=""
        columns={{
          Name: ({ name }) => name,
          Length: ({ lengthM }) => lengthText(lengthM),
          Grid: ({ seats }) => seats,
          From: ({ builtIn }) => (builtIn ? 'built in' : 'this server'),
        }}
        actions={({ id, name, builtIn }) =>
          !builtIn && (
            <Confirm
              verb="Remove"
              warning={`The file of ${name} is deleted. Races that are on it finish.`}
              onConfirm={() => act(`${name} is removed.`, 'DELETE', `tracks/${encodeURIComponent(id)}`)}
            />
          )
        }
      />
      {answer?.refused.map(({ file, reason }) => (
        <Problem key={file} text={`${file} is not offered: ${reason}`} />
      ))}
    </Panel>
  );
}
