import { useEffect, useState } from 'preact/hooks';

const RETRY_MS = 3000;

const lastValues = new Map<() => Promise<unknown>, unknown>();

/** Fetches until it succeeds, and again every `refreshMs` while the tab is in view. It starts from the last answer. */
export function useFetched<Value>(
  fetchValue: () => Promise<Value>,
  refreshMs?: number,
): { value?: Value; error?: string } {
  const [result, setResult] = useState<{ value?: Value; error?: string }>({
    value: lastValues.get(fetchValue) as Value,
  });
  useEffect(() => {
    let timer: number | undefined;
    let wanted = true;
    const load = async (): Promise<void> => {
      const next = await fetchValue().then(
        (value) => ({ value }),
        (error: Error) => ({ error: error.message }),
      );
      if ('value' in next) lastValues.set(fetchValue, next.value);
      if (!wanted) return;
      setResult(next);
      const delayMs = 'error' in next ? RETRY_MS : refreshMs;
      // A hidden tab gets no frames.
      if (delayMs) timer = window.setTimeout(() => requestAnimationFrame(() => wanted && load()), delayMs);
    };
    void load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [fetchValue, refreshMs]);
  return result;
}
