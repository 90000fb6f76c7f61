import { note } from '../output/terminal.js';

/** Runs `work`, and calls `stop` at Ctrl-C. A second Ctrl-C ends the process at once. */
export async function interruptible<Result>(work: () => Promise<Result>, stop: () => void): Promise<Result> {
  function interrupt(): void {
    process.exitCode = 130;
    note('Interrupted. This is what was finished.');
    stop();
  }
  process.once('SIGINT', interrupt);
  try {
    return await work();
  } finally {
    process.off('SIGINT', interrupt);
  }
}
