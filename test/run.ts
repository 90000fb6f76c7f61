import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Starts a program. `until` waits for some output, and `done` for the end. */
export function start(command, args, options = {}) {
  const child = spawn(command, args, { cwd: root, ...options });
  const output = { stdout: '', stderr: '' };
  child.stdin.on('error', () => {});
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const done = new Promise((resolve) => child.on('close', (code, signal) => resolve({ ...output, code, signal })));
  const until = (name, pattern) =>
    new Promise((resolve) => {
      const look = () => pattern.test(output[name]) && resolve(output[name]);
      child[name].on('data', look);
      look();
    });
  // For a program that was started detached: it and all that it started.
  const stopGroup = () => process.kill(-Number(child.pid));
  return { child, done, until, stopGroup };
}

export function run(command, args, { input = '', ...options } = {}) {
  const { child, done } = start(command, args, options);
  child.stdin.end(input);
  return done;
}

/** A folder outside the checkout, removed after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'rollstep-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
