import { effect, type Signal } from '@preact/signals';
import type { TrackFile } from '#shared/track/format.ts';
import type { Jobs, Verdict } from './jobs.ts';

const CHECK_DELAY_MS = 150;

/** Runs the importer and the checker on a worker, one job after another. */
export class Workshop {
  private worker: Worker | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  run<Job extends keyof Jobs>(job: Job, input: Parameters<Jobs[Job]>[0]): Promise<ReturnType<Jobs[Job]>> {
    this.worker ??= this.start();
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage({ job, input }, [port2]);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      port1.onmessage = ({ data }) => {
        port1.close();
        this.waiting.delete(reject);
        if ('error' in data) reject(new Error(data.error));
        else resolve(data.result);
      };
    });
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.clear();
  }

  private start(): Worker {
    const worker = new Worker(new URL('./editor.worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () => {
      for (const reject of this.waiting) reject(new Error('The checker did not load. Reload the page to try again.'));
      this.stop();
    };
    return worker;
  }
}

export interface Checked {
  file: TrackFile;
  verdict: Verdict;
}

/** Checks the newest file whenever it has rested for a moment. Returns the function that stops this. */
export function keepChecked(file: Signal<TrackFile>, checked: Signal<Checked | undefined>): () => void {
  const workshop = new Workshop();
  let timer: ReturnType<typeof setTimeout>;
  let isBusy = false;
  const check = async (): Promise<void> => {
    const current = file.peek();
    if (isBusy || checked.peek()?.file === current) return;
    isBusy = true;
    const verdict = await workshop.run('check', current).catch(
      ({ message }): Verdict => ({
        ok: false,
        lengthM: 0,
        seats: 0,
        laps: [],
        problems: [{ kind: 'invalid', message }],
      }),
    );
    isBusy = false;
    checked.value = { file: current, verdict };
    schedule();
  };
  const schedule = (): void => {
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_DELAY_MS);
  };
  const unwatch = effect(() => {
    if (file.value) schedule();
  });
  return () => {
    unwatch();
    clearTimeout(timer);
    workshop.stop();
  };
}
