// The games of a session, as plain records of moves. No move is ever taken out: going another way makes a new branch.
import { isDeepStrictEqual } from 'node:util';
import type { Move, Start } from './frames.js';

export interface Branch {
  readonly id: number;
  readonly name: string;
  readonly start: Start;
  /** Move 0 is the setup. The list is replaced and never changed, because a thread remembers the one that it was sent. */
  moves: readonly Move[];
}

/** A log may leave a move's seat unnamed, and then the same action is the same move. */
const isSame = (a: Move, b: Move | undefined): boolean =>
  b !== undefined &&
  (a.seat ?? b.seat) === (b.seat ?? a.seat) &&
  isDeepStrictEqual([a.action, a.forced], [b.action, b.forced]);

/** Returns a branch that begins with these moves, and adds one to `branches` if there is none. */
export function branchWith(branches: Branch[], name: string, start: Start, moves: readonly Move[]): Branch {
  const beginsSo = (branch: Branch): boolean =>
    isDeepStrictEqual(branch.start, start) &&
    moves.every((move, at) => move === branch.moves[at] || isSame(move, branch.moves[at]));
  return branches.find(beginsSo) ?? addBranch(branches, name, start, moves);
}

export function addBranch(branches: Branch[], name: string, start: Start, moves: readonly Move[]): Branch {
  branches.push({ id: branches.length + 1, name, start, moves });
  return branches.at(-1)!;
}

/** Returns the branch on which `added` are played from step number `step` on, after the earlier steps of `branch`. */
export function branchAfter(branches: Branch[], branch: Branch, step: number, added: readonly Move[]): Branch {
  const fork = added.findIndex((move, at) => !isSame(move, branch.moves[step + at]));
  if (fork < 0) return branch;
  const moves = [...branch.moves.slice(0, step + fork), ...added.slice(fork)];
  if (step + fork < branch.moves.length)
    return branchWith(
      branches,
      `From step ${Math.max(0, step + fork - 1)} of branch ${branch.id}`,
      branch.start,
      moves,
    );
  branch.moves = moves;
  return branch;
}
