import './no-eval.ts';
import { JOBS, type Jobs } from './jobs.ts';

addEventListener('message', ({ data, ports: [port] }: MessageEvent<{ job: keyof Jobs; input: never }>) => {
  try {
    port.postMessage({ result: JOBS[data.job](data.input) });
  } catch (error) {
    port.postMessage({ error: (error as Error).message });
  }
});
