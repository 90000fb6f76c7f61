import { type ChildProcess, fork } from 'node:child_process';
import type { Row } from './rows.js';
import type { Report } from './worker.js';

const WARM_UPS = 2;

/** What the other build and the working tree reported in one turn. */
export type Turn = readonly [theirs: Report, ours: Report];

type Workers = readonly [theirs: string, ours: string];

/** Has two builds take turns at a row, each in a process of its own, and never both at once. */
export async function takeTurns(row: Row, workers: Workers, count = row.cold ? 3 : 7): Promise<Turn[]> {
  if (!row.cold) return (await inNewProcesses(row, workers, WARM_UPS + count)).slice(WARM_UPS);
  const turns: Turn[] = [];
  while (turns.length < count) turns.push(...(await inNewProcesses(row, workers, 1)));
  return turns;
}

async function inNewProcesses(row: Row, workers: Workers, count: number): Promise<Turn[]> {
  const children = workers.map((worker) => fork(worker, [row.workload], { execArgv: [...(row.flags ?? [])] }));
  try {
    const turns: Turn[] = [];
    while (turns.length < count) turns.push([await runOnce(children[0]!, row), await runOnce(children[1]!, row)]);
    return turns;
  } finally {
    for (const child of children) child.kill();
  }
}

function runOnce(child: ChildProcess, row: Row): Promise<Report> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`A build could not run ${row.name}. Its error is above.`));
    child.once('exit', fail).once('message', (report) => {
      child.off('exit', fail);
      resolve(report as Report);
    });
    child.send('run', (error) => error && fail());
  });
}
