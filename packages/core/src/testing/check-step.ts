// Checks a single setup or step against the laws and invariants. The regression tests that `checkGame` prints call
// these functions.

import type { Game, GameTypes } from '../game/game.js';
import { legalAction } from '../game/step.js';
import { frozenCopy } from '../json/copy.js';
import type { Draw, Source } from '../random/call.js';
import { type Runner, runnerOf } from '../runner/runner.js';
import { badOption, checkOptions } from '../validation/options.js';
import { checkingStepper } from './checking-stepper.js';
import { stepFailure } from './failure.js';
import { withFakeClockAndRandom } from './fake-clock-and-random.js';
import { LAW_OPTIONS, type LawOptions, SEAT_OPTIONS, type SeatOptions } from './options.js';
import { lenientSource, type RecordedDraw, recordDraws } from './recording.js';
import { createFindings } from './report.js';
import type { Stepper, TestCase } from './trace.js';
import { Violation } from './violation.js';

/**
 * Runs the setup with the given draws, and throws a CheckFailure if it breaks a law or an invariant. A draw that is
 * missing or does not fit is made up, so a regression test still runs after a fix changes what the setup draws.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { checkInit } from 'rollstep/testing';
 * import { z } from 'zod';
 *
 * const race = defineGame({
 *   id: 'race',
 *   version: 1,
 *   state: z.object({ square: z.int() }),
 *   action: z.literal('roll'),
 *   setup: ({ dice }) => ({ square: dice.int(0, 3) }),
 *   actions: () => ['roll'],
 *   apply(state, action, { dice }) {
 *     state.square += dice.int(1, 6);
 *   },
 *   outcome: ({ square }) => (square >= 10 ? { result: 'home', scores: [1] } : null),
 * });
 *
 * const options = { invariants: { 'starts near the start': ({ square }) => square < 3 } };
 * checkInit(race, [2], options);
 * try {
 *   checkInit(race, [3], options);
 * } catch (failure) {
 *   console.log(failure.law); // starts near the start
 * }
 * ```
 */
export function checkInit<T extends GameTypes>(
  game: Game<T>,
  draws: readonly Draw[],
  options: NoInfer<LawOptions<T>> = {},
): void {
  checkOptions('checkInit', options, LAW_OPTIONS, arguments[3]);
  const setup: RecordedDraw[] = [];
  runAndCheck(runnerOf(game), options as LawOptions, undefined, { setup, steps: [] }, (stepper) =>
    stepper.start(recordDraws(inOrder(draws), setup), setup),
  );
}

/**
 * Runs one step with the given draws, and throws a CheckFailure if it breaks a law or an invariant. A draw that is
 * missing or does not fit is made up, so a regression test still runs after a fix changes what the step draws.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { checkStep } from 'rollstep/testing';
 * import { z } from 'zod';
 *
 * const race = defineGame({
 *   id: 'race',
 *   version: 1,
 *   state: z.object({ square: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ square: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, action, { dice }) {
 *     state.square += dice.int(1, 6);
 *   },
 *   outcome: ({ square }) => (square >= 10 ? { result: 'home', scores: [1] } : null),
 * });
 *
 * const options = { invariants: { 'never overshoots': ({ square }) => square <= 10 } };
 * checkStep(race, { square: 9 }, 'roll', [1], options);
 * try {
 *   checkStep(race, { square: 9 }, 'roll', [6], options);
 * } catch (failure) {
 *   console.log(failure.law); // never overshoots
 * }
 * ```
 */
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
  const recording: RecordedDraw[] = [];
  runAndCheck(runner, options as LawOptions, state, { setup: [], steps: [{ seat, action, recording }] }, (stepper) =>
    stepper.step(state, { seat, action: legal }, recordDraws(inOrder(draws), recording), recording),
  );
}

/** A source that gives the caller's draws in order, and makes up any draw that is missing or does not fit. */
function inOrder(draws: readonly Draw[]): Source {
  if (!Array.isArray(draws)) throw badOption('draws', 'an array, such as [6, true]', draws);
  let used = 0;
  return lenientSource(() => frozenCopy(draws[used++]));
}

/** Calls `run` with a stepper that checks the laws, and turns a Violation into a CheckFailure. */
function runAndCheck(
  runner: Runner,
  options: LawOptions,
  before: unknown,
  testCase: TestCase,
  run: (stepper: Stepper) => unknown,
): void {
  try {
    withFakeClockAndRandom((inEnvironment) =>
      run(checkingStepper(runner, options, { inEnvironment, findings: createFindings() })),
    );
  } catch (thrown) {
    if (!(thrown instanceof Violation)) throw thrown;
    throw stepFailure(runner, { ...testCase, results: [], violation: thrown }, before);
  }
}
