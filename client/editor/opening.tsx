import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportOptions } from '#shared/import/import-track.ts';
import { refuseLargeFile } from '#shared/import/limits.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { TRACK_LIMITS } from '#shared/track/kinds.ts';
import type { TrackSummary } from '../net/api.ts';
import { Button, Field } from '../ui/parts/controls.tsx';
import { Icon } from '../ui/parts/icon.tsx';
import { Dialog } from '../ui/parts/layout.tsx';
import { TrackCard } from '../ui/parts/track-card.tsx';
import { useTracks } from '../ui/use-tracks.ts';
import { STARTER_TRACK } from './edits.ts';
import { draft, fitTrack, notice, tool, workshop } from './session.ts';

type Answer = (more: ImportOptions) => void;

/** Where opening a track has got to. */
type Stage =
  | { step: 'browse' | 'reading' }
  | { step: 'failed'; message: string }
  | { step: 'choose'; choices: string[]; answer: Answer }
  | { step: 'measure'; message: string; answer: Answer };

export const opening = signal<Stage | undefined>(undefined);

function show(file: TrackFile): void {
  draft.replace(file);
  fitTrack();
  tool.value = 'select';
  notice.value = '';
  opening.value = undefined;
}

export async function openFile(file: File, options: ImportOptions = {}): Promise<void> {
  const reading: Stage = { step: 'reading' };
  opening.value = reading;
  try {
    refuseLargeFile(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const opened = await workshop.run('open', {
      bytes,
      options: { ...options, fallbackName: file.name.replace(/\.\w+$/, '') },
    });
    const answer: Answer = (more) => void openFile(file, { ...options, ...more });
    if (opening.value !== reading) return;
    if ('file' in opened) show(opened.file);
    else if ('choices' in opened) opening.value = { step: 'choose', choices: opened.choices, answer };
    else opening.value = { step: 'measure', message: opened.needsLength, answer };
  } catch (error) {
    if (opening.value === reading)
      opening.value = { step: 'failed', message: `${file.name}: ${(error as Error).message}` };
  }
}

async function openListed({ hash, name }: TrackSummary): Promise<void> {
  const response = await fetch(`api/tracks/${hash}`).catch(() => undefined);
  if (response?.ok) return openFile(new File([await response.blob()], name));
  opening.value &&= { step: 'failed', message: `The server did not give ${name}.` };
}

function Browse(): VNode {
  const { tracks, error } = useTracks();
  return (
    <>
      <div class="row">
        <label class="button primary">
          <Icon name="upload" /> Choose a file
          <input
            type="file"
            class="visually-hidden"
            onChange={({ currentTarget: { files } }) => files?.[0] && openFile(files[0])}
          />
        </label>
        <Button icon="plus" onClick={() => show({ ...STARTER_TRACK })}>
          New track
        </Button>
      </div>
      <p class="muted">
        A Hairpin track, a GPS recording (GPX, TCX), a map (KML, KMZ, GeoJSON), a table of points (CSV) or a drawing
        (SVG). You can also drop it on the map. Undo brings back the track that you have now.
      </p>
      <h3>Start from a track</h3>
      {error && <p class="warn">{error}</p>}
      <div class="editor-shelf">
        {tracks.map((track) => (
          <TrackCard key={track.id} track={track} onClick={() => openListed(track)} />
        ))}
      </div>
    </>
  );
}

function Measure({ message, answer }: { message: string; answer: Answer }): VNode {
  const [lengthM, setLengthM] = useState(1500);
  const submit = (event: Event): void => {
    event.preventDefault();
    answer({ lengthM });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p>{message}</p>
      <Field label="Lap length (m)">
        <input
          type="number"
          required
          step="any"
          defaultValue={1500}
          min={TRACK_LIMITS.minLengthM}
          max={TRACK_LIMITS.maxLengthM}
          onInput={({ currentTarget }) => setLengthM(currentTarget.valueAsNumber)}
        />
      </Field>
      <Button look="primary" type="submit">
        Import
      </Button>
    </form>
  );
}

export function OpenDialog(): VNode | null {
  const stage = opening.value;
  if (!stage) return null;
  const close = (): void => {
    opening.value = undefined;
  };
  return (
    <Dialog title="Open a track" class="wide" onClose={close}>
      {stage.step === 'failed' && (
        <p class="bad" role="alert">
          {stage.message}
        </p>
      )}
      {(stage.step === 'browse' || stage.step === 'failed') && <Browse />}
      {stage.step === 'reading' && <p role="status">Reading the file…</p>}
      {stage.step === 'measure' && <Measure {...stage} />}
      {stage.step === 'choose' && (
        <>
          <p>The file holds {stage.choices.length} circuits. Which one?</p>
          <div class="editor-shelf">
            {stage.choices.map((choice, index) => (
              <button
                key={index}
                type="button"
                class="editor-choice"
                onClick={() => stage.answer({ circuit: String(index + 1) })}
              >
                {choice}
              </button>
            ))}
          </div>
        </>
      )}
    </Dialog>
  );
}
