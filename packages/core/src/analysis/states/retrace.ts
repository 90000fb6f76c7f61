import type { Playthrough } from '../../engine/game.js';
import { type Runner, successor } from '../../engine/runner.js';
import { everyMove } from '../../engine/successors.js';
import { RollstepError } from '../../error.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { createBranches } from '../../random/branches.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import { LoopFollower } from '../../random/loops.js';

export type Step = Playthrough['steps'][number];

/** A playthrough's step, which names its seat if the game needs that. */
export function stepOf({ namesSeats }: Runner, seat: number, action: unknown, draws: Draw[]): Step {
  return { ...(namesSeats && { seat }), action: frozenCopy(action), draws };
}

/** The actions and draws that lead along a path of states. Finding them again is cheaper than storing them all. */
export function retrace(runner: Runner, from: unknown, path: readonly unknown[]): Pick<Playthrough, 'setup' | 'steps'> {
  function drawsTo(goal: unknown, run: (dice: Dice) => unknown): Draw[] | undefined {
    const branches = createBranches();
    let draws: Draw[] | undefined;
    const visit = (state: unknown): unknown => (draws ??= equal(state, goal) ? branches.draws() : undefined);
    try {
      new LoopFollower(branches).forEach(
        () => run(branches.dice),
        visit,
        () => undefined,
      );
    } catch {
      // A later branch than the one that was wanted may throw.
    }
    return draws;
  }

  const steps = path.slice(1).map((goal, at): Step => {
    for (const [seat, action] of everyMove(runner, path[at])) {
      const draws = drawsTo(goal, (dice) => successor(runner, path[at], action, dice, seat));
      if (draws) return stepOf(runner, seat, action, draws);
    }
    throw new RollstepError('broken-rule', 'A step gave another state when it was run again. checkGame will show why.');
  });
  return { setup: drawsTo(path[0], (dice) => from ?? runner.start(dice)) ?? [], steps };
}
