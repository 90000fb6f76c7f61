import type { Game, GameTypes } from '../engine/game.js';
import { type Rules, rulesOf } from '../engine/rules.js';
import { legalAction } from '../engine/step.js';
import type { Draw, Source } from '../random/call.js';
import { explain } from './explain.js';
import type { LawOptions } from './options.js';
import { strictReferee } from './referee.js';
import { lenient, type Taped, taping } from './tape.js';
import type { Referee, Script } from './trial.js';
import { Violation } from './violation.js';
import { withWorlds } from './worlds.js';

/** Holds one setup to every law and invariant, and throws a CheckFailure. Draws that do not fit are made up. */
export function checkInit<T extends GameTypes>(
  game: Game<T>,
  draws: readonly Draw[],
  options: NoInfer<LawOptions<T>> = {},
): void {
  const setup: Taped[] = [];
  judge(rulesOf(game), options as LawOptions, { setup, steps: [] }, (referee) =>
    referee.start(taping(inOrder(draws), setup), setup),
  );
}

/** Holds one step to every law and invariant, and throws a CheckFailure. Draws that do not fit are made up. */
export function checkStep<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  action: T['action'],
  draws: readonly Draw[],
  options: NoInfer<LawOptions<T>> = {},
): void {
  const rules = rulesOf(game);
  const legal = legalAction(rules, state, action);
  const tape: Taped[] = [];
  judge(rules, options as LawOptions, { setup: [], steps: [{ action, tape }] }, (referee) =>
    referee.step(state, legal, taping(inOrder(draws), tape), tape),
  );
}

function inOrder(draws: readonly Draw[]): Source {
  let used = 0;
  return lenient(() => draws[used++]);
}

function judge(rules: Rules, options: LawOptions, script: Script, run: (referee: Referee) => unknown): void {
  try {
    withWorlds((inWorld) => run(strictReferee(rules, options, inWorld)));
  } catch (thrown) {
    throw thrown instanceof Violation ? explain(rules, { ...script, results: [], violation: thrown }) : thrown;
  }
}
