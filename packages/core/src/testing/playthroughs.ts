// A fast-check arbitrary that generates whole games and shrinks them, for properties that users write themselves.

import { Arbitrary, type Random, Stream, Value } from 'fast-check';
import type { Game, GameTypes, Playthrough, Policy } from '../game/game.js';
import { equal } from '../json/compare.js';
import { seatPolicies } from '../runner/policies.js';
import { type Runner, runnerOf } from '../runner/runner.js';
import { checkOptions } from '../validation/options.js';
import { generatePlaythrough } from './generate.js';
import { DEFAULTS, PLAY_OPTIONS, type PlayOptions } from './options.js';
import { extreme, nameOf, type RecordedDraw } from './recording.js';
import { drawsOf, namesIn, runLengths, withExtremeDraws, withoutSteps } from './shrink.js';
import { type MoveSource, playthroughOf, replayTestCase, type TestCase, traceGame, uncheckedStepper } from './trace.js';

/**
 * A fast-check arbitrary of whole games, for your own properties. Every game that it generates or shrinks can be
 * replayed with `scriptedInit` and `scriptedStep`.
 *
 * @example
 * ```ts
 * import * as fc from 'fast-check';
 * import { defineGame } from 'rollstep';
 * import { playthroughs } from 'rollstep/testing';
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
 * const endsInTime = fc.property(playthroughs(race), ({ steps }) => steps.length <= 10);
 * console.log(fc.check(endsInTime, { seed: 1, numRuns: 20 }).failed); // false
 * ```
 */
export function playthroughs<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<PlayOptions<T>> = {},
): Arbitrary<Playthrough<T>> {
  const runner = runnerOf(game);
  checkOptions('playthroughs', options, PLAY_OPTIONS, arguments[2]);
  const maxSteps = options.maxSteps ?? DEFAULTS.maxSteps;
  return new Playthroughs(
    runner,
    maxSteps,
    options.policy && seatPolicies(runner, options.policy),
  ) as unknown as Arbitrary<Playthrough<T>>;
}

class Playthroughs extends Arbitrary<Playthrough> {
  constructor(
    private readonly runner: Runner,
    private readonly maxSteps: number,
    private readonly policies: readonly Policy[] | undefined,
  ) {
    super();
  }

  generate(random: Random): Value<Playthrough> {
    return this.played(generatePlaythrough(this.runner, random.nextInt(0, 2 ** 31 - 1), this.maxSteps, this.policies));
  }

  canShrinkWithoutContext(_value: unknown): _value is Playthrough {
    return false;
  }

  shrink(_value: Playthrough, context: unknown): Stream<Value<Playthrough>> {
    const testCase = context as TestCase;
    return new Stream(edits(testCase))
      .map((edited) => this.played(replayTestCase(this.runner, edited)))
      .filter((candidate) => isSimpler(candidate.context as TestCase, testCase));
  }

  private played(moveSource: MoveSource): Value<Playthrough> {
    const { setup, steps, violation } = traceGame(this.runner, moveSource, uncheckedStepper(this.runner));
    if (violation) throw violation;
    return new Value(playthroughOf(this.runner, { setup, steps }), { setup, steps });
  }
}

/** The shrink candidates of a test case: first with steps deleted, then with draws set to their highest or lowest. */
function* edits(testCase: TestCase): Generator<TestCase> {
  for (const length of runLengths(testCase.steps.length)) {
    for (let start = testCase.steps.length - length; start >= 0; start -= length > 4 ? length : 1)
      yield withoutSteps(testCase, start, length);
  }
  for (const end of ['high', 'low'] as const) {
    for (const name of namesIn(testCase)) yield withExtremeDraws(testCase, end, ({ call }) => nameOf(call) === name);
    for (const draw of drawsOf(testCase).filter(isBetweenExtremes))
      yield withExtremeDraws(testCase, end, (other) => other === draw);
  }
}

function isBetweenExtremes({ call, value }: RecordedDraw): boolean {
  return !equal(value, extreme(call, 'low')) && !equal(value, extreme(call, 'high'));
}

/**
 * Whether a test case is simpler than another: it has fewer steps, or as many steps and fewer draws that are not at an
 * extreme. fast-check's shrinking terminates only if every candidate is strictly simpler.
 */
function isSimpler(testCase: TestCase, than: TestCase): boolean {
  const countBetweenExtremes = (of: TestCase): number => drawsOf(of).filter(isBetweenExtremes).length;
  return (testCase.steps.length - than.steps.length || countBetweenExtremes(testCase) - countBetweenExtremes(than)) < 0;
}
