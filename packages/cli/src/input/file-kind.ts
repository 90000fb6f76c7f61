import { UsageError } from '../usage-error.js';

/** The files that rollstep writes: how each opens, and what it is for. */
const KINDS = {
  log: [/^\s*\{\s*"log"\s*:\s*"rollstep"/, 'Give it to rollstep replay, or to rollstep play --resume.'],
  save: [/^\s*\{\s*"save"\s*:\s*"rollstep"/, 'Give it to --from, as in rollstep play GAME --from FILE.'],
  strategy: [/^\s*\{\s*"rollstep"\s*:\s*"strategy"/, 'Give it to --policy or --bot.'],
} as const;

type Kind = keyof typeof KINDS;

/** Whether a file's name says that it is JavaScript or TypeScript. */
export function isModuleName(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path);
}

/** What to say if a file is one of rollstep's own, but of no kind that is `accepted`. `wanted` is what it should be. */
export function otherKind(path: string, text: string, wanted: string, accepted?: Kind): string | undefined {
  const found = Object.entries(KINDS).find(([kind, [opening]]) => kind !== accepted && opening.test(text));
  if (!found) return undefined;
  const [kind, [, use]] = found;
  return `${path} is a ${kind}, not ${wanted}. ${use}`;
}

/** Throws what `otherKind` has to say. */
export function refuseOtherKind(path: string, text: string, wanted: string, accepted?: Kind): void {
  const problem = otherKind(path, text, wanted, accepted);
  if (problem) throw new UsageError(problem);
}
