import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { REPLAY_EXTENSION } from '#shared/replay/format.ts';
import { Icon } from '../../ui/parts/icon.tsx';
import { useLoad } from '../../ui/use-load.ts';
import { links } from '../links.ts';
import { ListEnd } from '../lists.tsx';
import type { LoadedReplay } from '../load.ts';
import { RecordsPage } from '../parts.tsx';
import type { ViewerProps } from './viewer.tsx';

/** The lists need none of what plays a replay, so it comes only with one. */
async function prepare(
  read: (load: typeof import('../load.ts')) => Promise<LoadedReplay>,
): Promise<(props: Omit<ViewerProps, keyof LoadedReplay>) => VNode> {
  const [{ Viewer }, loaded] = await Promise.all([import('./viewer.tsx'), import('../load.ts').then(read)]);
  return (props) => <Viewer {...loaded} {...props} />;
}

export function StoredReplayPage({ id, query }: { id: string; query: URLSearchParams }): VNode {
  const loading = useLoad(() => prepare(({ fetchReplay }) => fetchReplay(id)));
  if (loading.value) return loading.value({ raceId: id, query });
  return (
    <RecordsPage title="Replay" back={links.race(id)}>
      <div class="panel">
        <ListEnd of={loading} />
      </div>
    </RecordsPage>
  );
}

export function OpenFilePage(): VNode {
  const [state, setState] = useState<{ view?: Awaited<ReturnType<typeof prepare>>; error?: string }>({});
  const open = (file: File | undefined): void => {
    if (!file) return;
    prepare(({ readReplay }) => readReplay(file.stream())).then(
      (view) => setState({ view }),
      (error) => setState({ error: `${file.name}: ${error.message}` }),
    );
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  if (state.view) return state.view({ onClose: () => setState({}) });
  return (
    <RecordsPage title="Open a replay">
      <label class="panel drop-zone" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <span class="button primary large">
          <Icon name="upload" /> Choose a file
          <input type="file" class="visually-hidden" onChange={({ currentTarget }) => open(currentTarget.files?.[0])} />
        </span>
        <span class="muted">
          Or drop a {REPLAY_EXTENSION} file here, from any server. It plays in this browser and is not uploaded.
        </span>
      </label>
      <p class="bad" role="alert">
        {state.error}
      </p>
    </RecordsPage>
  );
}
