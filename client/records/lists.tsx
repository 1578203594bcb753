import type { VNode } from 'preact';
import type { Page } from '#shared/replay/records.ts';
import { Button } from '../ui/parts/controls.tsx';
import { type Load, useLoad } from '../ui/use-load.ts';
import { getRecords } from './api.ts';

export interface Progress extends Load<unknown> {
  /** Whether `again` would fetch another page. */
  hasMore?: boolean;
}

/** A list from the API that grows a page at a time. */
export function usePages<Answer extends Page<unknown>>(path: string): Progress & { value?: Answer } {
  const pages = useLoad<Answer>(async (before) => {
    if (!before) return getRecords(path);
    const page = await getRecords<Answer>(`${path}${path.includes('?') ? '&' : '?'}cursor=${before.next}`);
    return { ...page, items: [...before.items, ...page.items] };
  });
  return { ...pages, hasMore: Boolean(pages.value?.next) };
}

/** What goes under a list: its failure, the way to more of it, or `empty` if it has nothing. */
export function ListEnd({ of, empty }: { of: Progress; empty?: string | false }): VNode | null {
  const { loading, hasMore, again } = of;
  const error = !loading && of.error;
  const more = hasMore || error;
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
      {more && <Button onClick={loading ? undefined : again}>{error ? 'Try again' : 'Show more'}</Button>}
    </div>
  );
}
