// This file and its imports load none of the library, since their point is to act before it has loaded.
import { parseArgs } from 'node:util';
import { type WorkerFile, withThreadsAhead } from './start.js';

const WORKERS = new Map<string | undefined, WorkerFile>([
  ['simulate', 'worker.js'],
  ['compare', 'compare-worker.js'],
]);

/**
 * Runs a command line's `work`. If it looks as if it will need threads, they load the library while this thread does,
 * and not after it. A wrong guess costs only time.
 */
export function withHeadStart(args: string[], work: () => Promise<void>): Promise<void> {
  const { values } = parseArgs({ args, strict: false, options: { threads: { type: 'string', default: '1' } } });
  const [file, count] = [WORKERS.get(args[0]), Number(values.threads)];
  const playsNone = ['help', 'h', 'log-of'].some((flag) => flag in values);
  return file && Number.isInteger(count) && count > 0 && !playsNone ? withThreadsAhead(file, count, work) : work();
}
