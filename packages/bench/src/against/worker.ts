// One build's side of a row: runs the named workload once for each message, and reports on it.
import { type Workload, workloads } from './workloads.js';

/** One turn's CPU time and answer, and the process's peak memory so far. */
export interface Report {
  readonly seconds: number;
  readonly megabytes: number;
  readonly answer: unknown;
}

const workload: Workload = workloads[process.argv[2] as keyof typeof workloads];
let work: (() => unknown) | undefined;

process.on('message', () => {
  work ??= workload();
  const start = process.cpuUsage();
  const answer = work();
  const { user, system } = process.cpuUsage(start);
  const megabytes = process.resourceUsage().maxRSS * 0.001024;
  process.send!({ seconds: (user + system) / 1e6, megabytes, answer } satisfies Report);
});
