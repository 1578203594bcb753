import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '#shared/replay/records.ts';
import { Button } from '../ui/parts/controls.tsx';
import { getRecords } from './api.ts';

export interface Progress {
  loading: boolean;
  error?: string;
  /** Tries again, or fetches the next page. There is none once all has come. */
  more?: () => void;
}

/** Runs `load` once, and again on request. A component that loads something else needs another `key`. */
export function useLoad<Value>(
  load: (before?: Value) => Promise<Value>,
): Progress & { value?: Value; again: () => void } {
  const [state, setState] = useState<{ value?: Value; error?: string; loading: boolean }>({ loading: true });
  const again = (): void => {
    setState({ value: state.value, loading: true });
    load(state.value).then(
      (value) => setState({ value, loading: false }),
      (error) => setState({ value: state.value, error: error.message, loading: false }),
    );
  };
  useEffect(again, []);
  return { ...state, again, more: state.error ? again : undefined };
}

/** A list from the API that grows a page at a time. */
export function usePages<Answer extends Page<unknown>>(path: string): Progress & { value?: Answer } {
  const pages = useLoad<Answer>(async (before) => {
    if (!before) return getRecords(path);
    const page = await getRecords<Answer>(`${path}${path.includes('?') ? '&' : '?'}cursor=${before.next}`);
    return { ...page, items: [...before.items, ...page.items] };
  });
  return { ...pages, more: pages.value?.next ? pages.again : pages.more };
}

/** What goes under a list: its failure, the way to more of it, or `empty` if it has nothing. */
export function ListEnd({ of, empty }: { of: Progress; empty?: string | false }): VNode | null {
  const { loading, error, more } = of;
  if (!loading && !more && !empty) return null;
  return (
    <div class="list-end stack">
      {error ? (
        <p class="bad" role="alert">
          {error}
        </p>
      ) : (
        !more && (
          <p class="muted" role="status">
            {loading ? 'Loading…' : empty}
          </p>
        )
      )}
      {more && <Button onClick={loading ? undefined : more}>{error ? 'Try again' : 'Show more'}</Button>}
    </div>
  );
}
