import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { compileTrack } from '#shared/track/compile.ts';
import type { Track } from '#shared/track/track.ts';
import { Button } from '../ui/parts/controls.tsx';
import { Icon } from '../ui/parts/icon.tsx';
import { paths } from '../ui/routes.ts';
import { hostRoom, onShortcut, saveAsFile } from './commands.ts';
import './editor.css';
import './map.css';
import { TrackMap } from './map.tsx';
import { OpenDialog, openFile, opening } from './opening.tsx';
import { checked, draft, showError, verdict, workshop } from './session.ts';
import { Sidebar } from './sidebar.tsx';
import { TestDrive } from './test-drive.tsx';
import { Glyph, MapOverlay, Toolbox } from './tools.tsx';
import { keepChecked } from './workshop.ts';

function HostButton(): VNode {
  const [isSending, setSending] = useState(false);
  const hasProblems = verdict.value?.ok === false;
  const host = async (): Promise<void> => {
    setSending(true);
    await hostRoom().catch(showError);
    setSending(false);
  };
  return (
    <Button
      icon="people"
      disabled={isSending || hasProblems}
      title={hasProblems ? 'Mend the problems first' : undefined}
      onClick={host}
    >
      {isSending ? 'Sending…' : 'Host a room'}
    </Button>
  );
}

function Header({ onDrive }: { onDrive: () => void }): VNode {
  const browse = (): void => {
    opening.value = { step: 'browse' };
  };
  return (
    <header>
      <a class="button square" href={paths.title} aria-label="Back">
        <Icon name="back" />
      </a>
      <h1>Track editor</h1>
      <Button icon="upload" onClick={browse}>
        <span class="wordy">Open</span>
      </Button>
      <Button icon="download" onClick={saveAsFile}>
        <span class="wordy">Save</span>
      </Button>
      <Button look="square" label="Undo" disabled={draft.past.value.length === 0} onClick={() => draft.undo()}>
        <Glyph path="M9 4L4 9l5 5M4 9h10a5.500 5.500 0 0 1 0 11h-3" />
      </Button>
      <Button look="square" label="Redo" disabled={draft.future.value.length === 0} onClick={() => draft.redo()}>
        <Glyph path="M15 4l5 5-5 5M20 9H10a5.500 5.500 0 0 0 0 11h3" />
      </Button>
      <div class="row editor-go">
        <HostButton />
        <Button look="primary" icon="play" onClick={onDrive}>
          Test drive
        </Button>
      </div>
    </header>
  );
}

function onDrop(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
}

function Bench({ onDrive }: { onDrive: () => void }): VNode {
  useEffect(() => {
    const leaving = new AbortController();
    addEventListener('keydown', onShortcut, leaving);
    addEventListener('dragover', (event) => event.preventDefault(), leaving);
    addEventListener('drop', onDrop, leaving);
    return () => leaving.abort();
  }, []);
  return (
    <main class="editor">
      <Header onDrive={onDrive} />
      <Toolbox />
      <div class="editor-stage">
        <TrackMap />
        <MapOverlay />
      </div>
      <Sidebar />
      <OpenDialog />
    </main>
  );
}

export default function Editor(): VNode {
  const [track, setTrack] = useState<Track | undefined>(undefined);
  useEffect(() => keepChecked(draft.file, checked), []);
  useEffect(() => () => workshop.stop(), []);
  const drive = (): void => {
    try {
      const invalid = verdict.value?.problems.find(({ kind }) => kind === 'invalid');
      if (invalid) throw new Error(invalid.message);
      const compiled = compileTrack(draft.file.value);
      if (compiled.grid.length === 0) throw new Error('There is no room for a vehicle behind the start line.');
      setTrack(compiled);
    } catch (error) {
      showError(error);
    }
  };
  return track ? <TestDrive track={track} onClose={() => setTrack(undefined)} /> : <Bench onDrive={drive} />;
}
