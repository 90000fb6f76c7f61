import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** The commit of the latest release. */
export const RELEASE = '4840c20';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const MODULES = join(ROOT, 'node_modules');

const git = (...args: string[]): Buffer => execFileSync('git', args, { cwd: ROOT, stdio: 'pipe', maxBuffer: 2 ** 28 });

/** The full hash of a commit, branch or tag of this clone. */
export function findCommit(name: string): string {
  try {
    return git('rev-parse', '--verify', '--end-of-options', `${name}^{commit}`).toString().trim();
  } catch {
    throw new Error(
      `Git finds no commit "${name}" here. Run \`git fetch --unshallow\` in a shallow clone, or name another with --against.`,
    );
  }
}

/** Builds a commit's core in a new folder, with the dependencies installed here. Returns the path of its worker. */
export function buildCommit(commit: string, folder: string): string {
  const core = join(folder, 'packages/core');
  const worker = installWorker(core, folder);
  execFileSync('tar', ['-x'], { cwd: folder, input: git('archive', commit, 'packages/core', 'tsconfig.base.json') });
  execFileSync(process.execPath, [join(MODULES, 'typescript/bin/tsc'), '-b', core, '--noCheck'], { stdio: 'inherit' });
  return worker;
}

/** Sets up a new folder for the working tree's core, which is built already. Returns the path of its worker. */
export function linkWorkingTree(folder: string): string {
  return installWorker(join(ROOT, 'packages/core'), folder);
}

/** Both builds get the same worker, as plain JavaScript. They differ only in where `rollstep` leads. */
function installWorker(core: string, folder: string): string {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  for (const entry of readdirSync(MODULES)) {
    if (entry.startsWith('.')) continue;
    symlinkSync(entry === 'rollstep' ? core : join(MODULES, entry), join(folder, 'node_modules', entry), 'junction');
  }
  const outfile = join(folder, 'worker.mjs');
  const entryPoints = [fileURLToPath(new URL('worker.ts', import.meta.url))];
  buildSync({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  return outfile;
}
