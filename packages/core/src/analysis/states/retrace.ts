import type { Playthrough } from '../../engine/game.js';
import type { Runner } from '../../engine/runner.js';
import { everyMove, forEachStart, forEachSuccessor } from '../../engine/successors.js';
import { RollstepError } from '../../error.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { type Branches, createBranches } from '../../random/branches.js';
import type { Draw } from '../../random/call.js';

export type Step = Playthrough['steps'][number];

/** A playthrough's step, which names its seat if the game needs that. */
export function stepOf({ namesSeats }: Runner, seat: number, action: unknown, draws: Draw[]): Step {
  return { ...(namesSeats && { seat }), action: frozenCopy(action), draws };
}

/** The actions and draws that lead along a path of states. Finding them again is cheaper than storing them all. */
export function retrace(runner: Runner, from: unknown, path: readonly unknown[]): Pick<Playthrough, 'setup' | 'steps'> {
  function drawsTo(
    goal: unknown,
    forEach: (branches: Branches, visit: (state: unknown) => void) => void,
  ): Draw[] | undefined {
    const branches = createBranches();
    let draws: Draw[] | undefined;
    try {
      forEach(branches, (state) => (draws ??= equal(state, goal) ? branches.draws() : undefined));
    } catch {
      // A later branch than the one that was wanted may throw.
    }
    return draws;
  }

  const steps = path.slice(1).map((goal, at): Step => {
    for (const [seat, action] of everyMove(runner, path[at])) {
      const draws = drawsTo(goal, (branches, visit) =>
        forEachSuccessor(runner, branches, path[at], action, visit, seat),
      );
      if (draws) return stepOf(runner, seat, action, draws);
    }
    throw new RollstepError('broken-rule', 'A step gave another state when it was run again. checkGame will show why.');
  });
  return { setup: drawsTo(path[0], (branches, visit) => forEachStart(runner, branches, from, visit)) ?? [], steps };
}
