import { parentPort } from 'node:worker_threads';
import { TrackError } from '#shared/track/kinds.ts';
import { type Answer, JOBS, type Jobs } from './jobs.ts';

parentPort?.on('message', async ({ job, input }: { job: keyof Jobs; input: never }) => {
  try {
    const result = await JOBS[job](input);
    parentPort?.postMessage({ result } satisfies Answer, 'bytes' in result ? [result.bytes.buffer] : []);
  } catch (error) {
    if (!(error instanceof TrackError)) throw error;
    parentPort?.postMessage({ refusal: error.message } satisfies Answer);
  }
});
