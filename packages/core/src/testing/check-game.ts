// Property-based testing of a whole game, in the manner of QuickCheck (Claessen and Hughes, 2000). The properties are
// the game's invariants and the laws: what every game must satisfy, such as "a step is deterministic".

import * as fc from 'fast-check';
import { RollstepError } from '../api/errors.js';
import type { Game, GameTypes } from '../game/game.js';
import { seatPolicies } from '../runner/policies.js';
import { runnerOf } from '../runner/runner.js';
import { checkOptions } from '../validation/options.js';
import { type CheckingStepper, checkingStepper } from './checking-stepper.js';
import { gameFailure } from './failure.js';
import { type InEnvironment, withFakeClockAndRandom } from './fake-clock-and-random.js';
import { generatePlaythrough } from './generate.js';
import { logViolation } from './laws/log.js';
import { CHECK_OPTIONS, type CheckOptions, DEFAULTS } from './options.js';
import { createFindings, createTally, type Report } from './report.js';
import { shrink } from './shrink.js';
import { replayTestCase, type TestCase, type Trace, traceGame } from './trace.js';

/** How many of the generated games are also used to check that a log can be written and replayed. */
const LOGGED_RUNS = 10;

/**
 * A script with secrets is run again for each view of each twin, which makes its steps slow to check. Unless `runs` is
 * given, no more of its games are begun after this many steps.
 */
const HIDDEN_SCRIPT_STEPS = 5000;

/** The game under one config, with the stepper that checks every game played under that config. */
interface Subject {
  readonly game: Game;
  readonly overrides: unknown;
  readonly stepper: CheckingStepper;
}

/**
 * Plays randomly generated games, and checks every step against the game's invariants and the laws that every game must
 * satisfy. Returns a report of what the games covered. On a failure it shrinks the game to a short counterexample and
 * throws a CheckFailure.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { checkGame } from 'rollstep/testing';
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
 * const report = checkGame(race, { runs: 20, invariants: { 'stays on the board': ({ square }) => square <= 15 } });
 * console.log(report.results); // { home: 20 }
 * ```
 */
export function checkGame<T extends GameTypes>(game: Game<T>, options: NoInfer<CheckOptions<T>> = {}): Report {
  runnerOf(game);
  checkOptions('checkGame', options, CHECK_OPTIONS, arguments[2]);
  // fast-check's global settings could change which games are played, or stop the run early and report a pass.
  const globalSettings = fc.readConfigureGlobal();
  fc.resetConfigureGlobal();
  try {
    return withFakeClockAndRandom((inEnvironment) => check(game, options as CheckOptions, inEnvironment));
  } finally {
    fc.configureGlobal(globalSettings);
  }
}

function check(base: Game, options: CheckOptions, inEnvironment: InEnvironment): Report {
  const { seed = DEFAULTS.seed, runs = DEFAULTS.runs, maxSteps = DEFAULTS.maxSteps, policy, configs } = options;
  const findings = createFindings();
  let subjectsMade = 0;
  const subjectOf = (game: Game, overrides?: unknown): Subject => {
    const context = { inEnvironment, findings, seed: (seed % 2 ** 32) + subjectsMade++ };
    return { game, overrides, stepper: checkingStepper(runnerOf(game), options, context) };
  };
  const subjects = configs ? configs.map((overrides) => ({ overrides })) : fc.constant(subjectOf(base));
  const tally = createTally(seed, findings);
  const logged: [Subject, number][] = [];
  let stepsLeft = options.runs === undefined && base.hidden && runnerOf(base).script ? HIDDEN_SCRIPT_STEPS : Infinity;
  let failure: [Subject, Trace] | undefined;

  // fast-check generates and shrinks only the config. The failing game's steps and draws are shrunk afterwards.
  const property = fc.property<[Subject | { overrides: unknown }, number]>(
    subjects,
    fc.noBias(fc.noShrink(fc.nat())),
    (given, runSeed) => {
      if (stepsLeft <= 0 && !failure) return true;
      const subject = 'game' in given ? given : subjectOf(configured(base, given.overrides), given.overrides);
      const runner = runnerOf(subject.game);
      const moves = generatePlaythrough(runner, runSeed, maxSteps, policy && seatPolicies(runner, policy));
      const trace = traceGame(runner, moves, subject.stepper);
      stepsLeft -= trace.steps.length;
      if (trace.violation) failure = [subject, trace];
      else tally.add(runner, trace);
      if (logged.length < LOGGED_RUNS) logged.push([subject, runSeed]);
      return !trace.violation;
    },
  );
  const details = fc.check(property, { seed, numRuns: runs, noGlobalPlugins: true });

  if (failure) {
    const [{ game, overrides, stepper }, trace] = failure;
    const runner = runnerOf(game);
    stepper.narrowTo(trace.violation!.law);
    const play = (testCase: TestCase): Trace => traceGame(runner, replayTestCase(runner, testCase), stepper);
    const shrunk = shrink(trace, play, Boolean(runner.script));
    throw gameFailure(runner, shrunk, { seed, overrides, options });
  }
  if (details.failed) {
    throw (
      details.errorInstance ??
      new RollstepError('invalid-argument', `${base.id} refuses nearly every config that configs generates.`)
    );
  }
  for (const [{ game, overrides }, runSeed] of logged) {
    const violation = logViolation(game, runSeed, maxSteps);
    if (violation)
      throw gameFailure(runnerOf(game), { setup: [], steps: [], results: [], violation }, { seed, overrides, options });
  }
  return tally.report();
}

/** Applies generated settings to the game. If the game refuses them, fast-check is told to skip this run. */
function configured(base: Game, overrides: unknown): Game {
  try {
    return base.configure(overrides);
  } catch (thrown) {
    fc.pre((thrown as Partial<RollstepError>).code !== 'invalid-config');
    throw thrown;
  }
}
