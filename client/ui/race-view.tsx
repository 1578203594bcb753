import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { ShowOptions } from '../draw/show.ts';

export interface RaceViewProps extends ShowOptions {
  /** The view has stopped. Without WebGL the error's name is `NoWebGlError`. */
  onError?: (error: Error) => void;
}

const FILL_PARENT = { position: 'absolute', inset: 0, overflow: 'hidden', background: '#1b1f33' };

/** Draws and sounds a race, filling its positioned parent. All views share one canvas: mount one at a time. */
export function RaceView(props: RaceViewProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const unmounted = new AbortController();
    // Menus do not wait for the renderer to load.
    import('../draw/show.ts')
      .then(({ runShow }) => runShow(element, () => latest.current, unmounted.signal))
      .catch((error: Error) => (latest.current.onError ?? reportError)(error));
    return () => unmounted.abort();
  }, []);

  return <div ref={host} class="race-view" style={FILL_PARENT} role="img" aria-label="The race" />;
}
