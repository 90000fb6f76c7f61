import type { Game, GameTypes } from '../game/game.js';
import { legalAction } from '../game/step.js';
import { frozenCopy } from '../json/copy.js';
import type { Draw, Source } from '../random/call.js';
import { type Runner, runnerOf } from '../runner/runner.js';
import { badOption, checkOptions } from '../validation/options.js';
import { explainStep } from './failure.js';
import { withFakeClockAndRandom } from './fake-clock-and-random.js';
import { LAW_OPTIONS, type LawOptions, SEAT_OPTIONS, type SeatOptions } from './options.js';
import { strictReferee } from './referee.js';
import { createFindings } from './report.js';
import { lenient, type Taped, taping } from './tape.js';
import type { Referee, TapedGame } from './trial.js';
import { Violation } from './violation.js';

/** Holds one setup to every law and invariant, and throws a CheckFailure. Draws that do not fit are made up. */
export function checkInit<T extends GameTypes>(
  game: Game<T>,
  draws: readonly Draw[],
  options: NoInfer<LawOptions<T>> = {},
): void {
  checkOptions('checkInit', options, LAW_OPTIONS, arguments[3]);
  const setup: Taped[] = [];
  judge(runnerOf(game), options as LawOptions, undefined, { setup, steps: [] }, (referee) =>
    referee.start(taping(inOrder(draws), setup), setup),
  );
}

/** Holds one step to every law and invariant, and throws a CheckFailure. Draws that do not fit are made up. */
export function checkStep<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  action: T['action'],
  draws: readonly Draw[],
  options: NoInfer<LawOptions<T>> & SeatOptions = {},
): void {
  const runner = runnerOf(game);
  checkOptions('checkStep', options, { ...LAW_OPTIONS, ...SEAT_OPTIONS }, arguments[5]);
  const legal = frozenCopy(legalAction(runner, state, action, options.seat));
  const seat = runner.namesSeats ? (options.seat ?? runner.actor(state)) : undefined;
  const tape: Taped[] = [];
  judge(runner, options as LawOptions, state, { setup: [], steps: [{ seat, action, tape }] }, (referee) =>
    referee.step(state, { seat, action: legal }, taping(inOrder(draws), tape), tape),
  );
}

function inOrder(draws: readonly Draw[]): Source {
  if (!Array.isArray(draws)) throw badOption('draws', 'an array, such as [6, true]', draws);
  let used = 0;
  return lenient(() => frozenCopy(draws[used++]));
}

function judge(
  runner: Runner,
  options: LawOptions,
  before: unknown,
  script: TapedGame,
  run: (referee: Referee) => unknown,
): void {
  try {
    withFakeClockAndRandom((inWorld) => run(strictReferee(runner, options, { inWorld, findings: createFindings() })));
  } catch (thrown) {
    throw thrown instanceof Violation
      ? explainStep(runner, { ...script, results: [], violation: thrown }, before)
      : thrown;
  }
}
