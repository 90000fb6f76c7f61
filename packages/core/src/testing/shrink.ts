// Shrinks a failing game to a short counterexample. Runs of steps are deleted, as in delta debugging (Zeller and
// Hildebrandt, 2002). Deletion alone soon gets stuck: three ordinary blows do not kill a dragon. So draws are also set
// to their extremes, which often ends the game sooner, and then steps are deleted again. The search is greedy and has a
// budget, so the result need not be the shortest.

import { equal } from '../json/compare.js';
import { roll } from '../random/dice.js';
import { createRng } from '../random/rng.js';
import { LAWS } from '../runner/laws.js';
import { type Extreme, extreme, nameOf, type RecordedDraw, type Recording } from './recording.js';
import type { TestCase, Trace } from './trace.js';

/** The most work that shrinking one failure may do, counted in steps and draws played. */
const BUDGET = 400_000;

/** The budget for a script, whose steps are far slower, since each one plays its run again from the start. */
const SCRIPT_BUDGET = 4000;

/** How many random assignments of low or high to the draws are tried, after all high and all low. */
const MIXES = 6;

/** Returns the shortest trace found that breaks the same law as `failed`. `play` runs and checks a candidate. */
export function shrink(failed: Trace, play: (testCase: TestCase) => Trace, isScript: boolean): Trace {
  let budget = isScript ? SCRIPT_BUDGET : BUDGET;
  // The secrets law also plays each step in several alternative games, so it gets a smaller budget.
  if (failed.violation!.law === LAWS.secrets) budget = BUDGET / 100;

  function attempt(testCase: TestCase): Trace | undefined {
    if (budget <= 0) return undefined;
    const trace = play(testCase);
    budget -= 1 + trace.steps.length + drawsOf(trace).length;
    return trace.violation?.law === failed.violation!.law ? trace : undefined;
  }

  function deleteSteps(from: Trace): Trace {
    let best = from;
    for (const length of runLengths(best.steps.length)) {
      for (let start = 0; start + length <= best.steps.length && budget > 0; ) {
        const shorter = attempt(withoutSteps(best, start, length));
        if (shorter) best = shorter;
        else start += length > 4 ? length >> 1 : 1;
      }
    }
    return best === from ? best : deleteSteps(best);
  }

  /** Sets draws to an extreme wherever the game still fails: all draws of one name together, then the rest singly. */
  function tryExtremeDraws(from: Trace, endOf: (name: string) => Extreme): Trace {
    let best = from;
    for (const name of namesIn(from))
      best = attempt(withExtremeDraws(best, endOf(name), ({ call }) => nameOf(call) === name)) ?? best;
    for (let index = 0; budget > 0 && index < Math.min(drawsOf(best).length, 200); index++) {
      const draw = drawsOf(best)[index]!;
      const end = endOf(nameOf(draw.call));
      if (!equal(draw.value, extreme(draw.call, end)))
        best = attempt(withExtremeDraws(best, end, (other) => other === draw)) ?? best;
    }
    return best;
  }

  /**
   * Yields candidates in which a copy of one step replaces two others, since one strong move often does the work of
   * two.
   */
  function* repeats({ setup, steps }: Trace): Generator<TestCase> {
    for (const step of steps.length <= 12 ? steps : []) {
      for (let start = 0; start + 2 <= steps.length; start++) yield withoutSteps({ setup, steps }, start, 2, step);
    }
  }

  function shorter(best: Trace): Trace | undefined {
    for (let mix = 0; mix < MIXES + 2; mix++) {
      const endOf = (name: string): Extreme =>
        (['high', 'low'] as const)[mix < 2 ? mix : roll(createRng(`${mix} ${name}`), (dice) => dice.int(0, 1))[0]]!;
      const trace = deleteSteps(tryExtremeDraws(best, endOf));
      if (trace.steps.length < best.steps.length) return trace;
      for (const testCase of mix < 2 ? repeats(trace) : []) {
        const repeated = attempt(testCase);
        if (repeated) return repeated;
      }
    }
    return undefined;
  }

  let best = deleteSteps(failed);
  for (let next = shorter(best); next; next = shorter(best)) best = next;
  // Finally, every draw that the failure does not depend on is set to its lowest, so that the relevant draws stand out.
  const plain = tryExtremeDraws(best, () => 'low');
  return drawsOf(plain).length <= drawsOf(best).length ? plain : best;
}

// The edits that make a test case smaller. An edit may leave illegal steps, which `replayTestCase` reassigns or skips.

/** In a test case of up to this many steps, runs of every length are deleted. In a longer one, only powers of two. */
const SHORT = 16;

/** The lengths of the runs of steps to try deleting, longest first. */
export function runLengths(steps: number): number[] {
  const all = Array.from({ length: steps }, (_, index) => steps - index);
  return steps <= SHORT ? all : all.filter((length) => (length & (length - 1)) === 0);
}

/** Returns the test case without `length` steps from `start`, and with the steps of `instead` in their place. */
export function withoutSteps(
  { setup, steps }: TestCase,
  start: number,
  length: number,
  ...instead: TestCase['steps']
): TestCase {
  return { setup, steps: [...steps.slice(0, start), ...instead, ...steps.slice(start + length)] };
}

export function drawsOf({ setup, steps }: TestCase): RecordedDraw[] {
  return [...setup, ...steps.flatMap(({ recording }) => recording)];
}

export function namesIn(testCase: TestCase): string[] {
  return [...new Set(drawsOf(testCase).map(({ call }) => nameOf(call)))];
}

/** Returns the test case with each chosen draw set to its lowest or highest value. */
export function withExtremeDraws(
  { setup, steps }: TestCase,
  end: Extreme,
  chosen: (draw: RecordedDraw) => boolean,
): TestCase {
  const push = (recording: Recording): Recording =>
    recording.map((draw) => (chosen(draw) ? { ...draw, value: extreme(draw.call, end) } : draw));
  return { setup: push(setup), steps: steps.map((step) => ({ ...step, recording: push(step.recording) })) };
}
