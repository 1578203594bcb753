import { useEffect, useState } from 'preact/hooks';

export interface Load<Value> {
  /** The last good one stays while there is an error. */
  value?: Value;
  error?: string;
  loading: boolean;
  again(): void;
}

interface LoadOptions {
  /** It loads again whenever one of these changes. */
  inputs?: unknown[];
  /** It loads again this long after each outcome, while the tab is in view. */
  refreshMs?: number;
  /** The same, but only after a failure. */
  retryMs?: number;
}

/** Runs `load` at once, and again on request. It is given the last good value. */
export function useLoad<Value>(
  load: (before?: Value) => Promise<Value>,
  { inputs = [], refreshMs, retryMs = refreshMs }: LoadOptions = {},
): Load<Value> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<{ value?: Value; error?: string; attempt?: number }>({});
  const { value, error } = outcome;
  const again = (): void => setAttempt(attempt + 1);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const settle = (settled: typeof outcome, delayMs: number | undefined): void => {
      if (!wanted) return;
      setOutcome({ ...settled, attempt });
      // A hidden tab gets no frames.
      if (delayMs) timer = window.setTimeout(() => requestAnimationFrame(() => wanted && again()), delayMs);
    };
    load(value).then(
      (loaded) => settle({ value: loaded }, refreshMs),
      ({ message }: Error) => settle({ value, error: message }, retryMs),
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [attempt, ...inputs]);
  return { value, error, loading: outcome.attempt !== attempt, again };
}
