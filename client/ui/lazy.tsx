import type { ComponentType, FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { reportFault } from './fault.ts';

/** A page whose code is fetched when it is first shown. */
export function lazy(load: () => Promise<{ default: ComponentType }>): FunctionComponent {
  return () => {
    const [page, setPage] = useState<{ default: ComponentType }>();
    useEffect(() => void load().then(setPage, reportFault), []);
    return page ? <page.default /> : <p class="loading display">Loading</p>;
  };
}
