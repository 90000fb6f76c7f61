import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';

/** Claims a folder for this process, since two servers would spoil each other's logs. A dead server's claim is void. */
export function lock(folder: string): void {
  const path = join(folder, 'server.pid');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (existsSync(path)) {
    const pid = Number(readFileSync(path, 'utf8'));
    if (pid > 0 && pid !== process.pid && isRunning(pid))
      throw new Error(`Process ${pid} is using ${folder}. Stop it, or if it is not a server, remove ${path}.`);
    rmSync(path);
  }
  writeFileSync(path, `${process.pid}\n`, { flag: 'wx' });
  process.once('exit', () => rmSync(path, { force: true }));
  // Left to itself, a signal ends the process with no `exit` event.
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
