import { mkdirSync, rmdirSync, statSync } from 'node:fs';

/** A lock is held for one write. One that stays this long was left by a process that was killed. */
const ABANDONED_MS = 2000;
const RETRY_MS = 2;

/** Runs `work` while no other rollstep process does so for this file. The lock is an empty folder beside it. */
export function withLock(path: string, work: () => void): void {
  const lock = `${path}.rollstep-lock`;
  const held = acquire(lock);
  try {
    work();
  } finally {
    if (held) release(lock);
  }
}

/** False where no lock can be made, as in a read-only folder, which is no reason to stop a game. */
function acquire(lock: string): boolean {
  let [holder, since] = [0, performance.now()];
  for (;;) {
    try {
      mkdirSync(lock);
      return true;
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code !== 'EEXIST') return false;
    }
    const made = statSync(lock, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (made !== holder) [holder, since] = [made, performance.now()];
    if (performance.now() - since > ABANDONED_MS && !release(lock)) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
}

function release(lock: string): boolean {
  try {
    rmdirSync(lock);
    return true;
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'ENOENT';
  }
}
