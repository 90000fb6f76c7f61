// Enumerates every outcome of the dice in one step, by depth-first search with re-execution: the step's code runs once
// for each branch, and the dice replay the choices that lead to that branch. The method assumes that the code is
// deterministic apart from its dice. A branch is one sequence of results, with one result for each dice call.

import { RollstepError } from '../api/errors.js';
import { type Call, type Draw, nameCall } from './call.js';
import { createDice, type Dice } from './dice.js';
import type { Fraction } from './fraction.js';

/** The most draws that one branch may make. A reroll loop has no upper bound on its number of draws. */
const MAX_DEPTH = 500;

/** A step may make this many draws, over all its branches, for each branch that `maxBranches` allows. */
const MAX_DRAWS_PER_BRANCH = 12;

/** A branch with fewer draws than this is not taken for a loop, so the smallest cutoff never drops it. */
const MIN_LOOP_DRAWS = 8;

/** The dice throw this error to abandon a branch whose probability has fallen below the cutoff. */
const DROPPED = new Error('This branch is too unlikely to follow.');

/**
 * An enumerator of dice outcomes. `forEach` runs the same code many times, and `dice` take another branch each time.
 */
export interface Branches {
  readonly dice: Dice;
  /** A description of the first call that shuffled two items or more, if there has been one. */
  shuffled: string | undefined;
  /** Returns the probability of the branch that has just run. */
  probability(): number;
  /** Returns the probability of the branch that has just run, as an exact fraction. */
  fraction(): Fraction;
  /** Returns the result of each draw in the branch that has just run. */
  draws(): Draw[];
  /** Returns the dice calls of the branch that has just run. */
  calls(): Call[];
  /**
   * Calls `run` once for each branch, starting afresh even if an earlier enumeration threw. A long branch is dropped
   * once its probability is below `cutoff`. Returns the total probability of the dropped branches.
   */
  forEach(run: () => void, cutoff?: number): number;
}

/**
 * Creates an enumerator that throws `too-many-branches` if a step has more than `maxBranches` branches. `loopAdvice` is
 * the advice in that error when the cause is a reroll loop.
 */
export function createBranches(maxBranches = 1_000_000, loopAdvice = 'Make each reroll a step of its own.'): Branches {
  const calls: Call[] = [];
  const choices: number[] = [];
  const counts: number[] = [];
  let [depth, chosen, probability, branches, drawn, cutoff] = [0, 0, 1, 0, 0, 0];

  /** Answers a dice call with the choice on the current path, or with the first result if the path ends here. */
  function answer(call: Call): Draw {
    if (depth === chosen) {
      if (probability < cutoff && (depth >= MIN_LOOP_DRAWS || cutoff > 1e-20)) throw DROPPED;
      if (depth === MAX_DEPTH && cutoff > 0) throw DROPPED;
      if (depth === MAX_DEPTH) {
        const cause = `is repeated in a branch of over ${MAX_DEPTH} draws, as in a loop that rerolls`;
        throw new LongBranchError(mostRepeated(self.calls()), cause, loopAdvice);
      }
      counts[depth] = call.kind.count(call);
      if (counts[depth]! > maxBranches)
        throw tooMany(call, `has more than ${maxBranches} branches`, ADVICE_BY_METHOD[call.kind.name] ?? FEWER_VALUES);
      if (call.kind.name === 'shuffle' && counts[depth]! > 1) self.shuffled ??= nameCall(call);
      choices[chosen++] = 0;
    }
    calls[depth] = call;
    const choice = choices[depth++]!;
    probability *= call.kind.chance ? call.kind.chance(call, choice) : 1 / counts[depth - 1]!;
    return call.kind.branch(call, choice);
  }

  /** Moves to the next branch by backtracking, and returns `false` if every branch has run. */
  function next(): boolean {
    drawn += depth;
    const length = (chosen = depth);
    while (chosen > 0 && ++choices[chosen - 1]! === counts[chosen - 1]) chosen--;
    depth = 0;
    probability = 1;
    if (chosen === 0) return false;
    if (++branches < maxBranches && drawn <= maxBranches * MAX_DRAWS_PER_BRANCH) return true;
    throw runTooLong(calls.slice(0, length));
  }

  /**
   * Makes the error for a step with too many branches, though no single draw has too many. `run` is its last branch.
   */
  function runTooLong(run: readonly Call[]): RollstepError {
    const widest = run.reduce((most, call) => (call.kind.count(call) > most.kind.count(most) ? call : most));
    const repeated = mostRepeated(run);
    const isRepeated = run.filter(({ kind }) => kind === repeated.kind).length > 2;
    const call = isRepeated ? repeated : widest;
    const advice = isRepeated && call.kind.name === 'int' ? ROLL_TOGETHER : SPLIT_STEP;
    if (branches >= maxBranches)
      return tooMany(call, `is one of a run of draws with over ${maxBranches} branches`, advice);
    const cause = `is in a step whose branches make over ${maxBranches * MAX_DRAWS_PER_BRANCH} draws in all`;
    return new LongBranchError(call, cause, advice);
  }

  function forEach(run: () => void, least = 0): number {
    depth = chosen = branches = drawn = 0;
    probability = 1;
    cutoff = least;
    let dropped = 0;
    do {
      try {
        run();
      } catch (thrown) {
        if (thrown !== DROPPED) throw thrown;
        dropped += Math.max(probability, Number.MIN_VALUE);
      }
    } while (next());
    return dropped;
  }

  function fraction(): Fraction {
    const parts = calls
      .slice(0, depth)
      .map((call, at) => call.kind.fraction?.(call, choices[at]!) ?? ([1n, BigInt(counts[at]!)] as const));
    return parts.reduce<Fraction>(([top, bottom], [ways, of]) => [top * ways, bottom * of], [1n, 1n]);
  }

  const draws = (): Draw[] => calls.slice(0, depth).map((call, at) => call.kind.branch(call, choices[at]!));
  const self: Branches = {
    dice: createDice(answer),
    shuffled: undefined,
    probability: () => probability,
    fraction,
    draws,
    calls: () => calls.slice(0, depth),
    forEach,
  };
  return self;
}

/**
 * Returns the call that a branch makes most often, or the last such call in a tie. Calls with the same label count as
 * one, whatever their arguments.
 */
function mostRepeated(calls: readonly Call[]): Call {
  const times = timesCalled(calls);
  return calls.reduce((most, call) => (times.get(siteOf(call))! >= times.get(siteOf(most))! ? call : most));
}

/** Identifies the line of a rule that made a dice call, as far as the call's label or arguments can. */
const siteOf = (call: Call): string => call.label ?? nameCall(call);

/** Counts how often a branch makes each dice call. The keys come from `siteOf`. */
function timesCalled(calls: readonly Call[]): Map<string, number> {
  const times = new Map<string, number>();
  for (const site of calls.map(siteOf)) times.set(site, (times.get(site) ?? 0) + 1);
  return times;
}

const FEWER_VALUES = 'Draw among only the results that the rules tell apart, with chance or weighted.';
const SPLIT_STEP = 'Split the step, so that each part makes fewer of the draws.';

/** The advice for a single dice call that has too many branches, by the name of the dice method. */
const ADVICE_BY_METHOD: Readonly<Record<string, string>> = {
  shuffle: 'Keep the cards as a pile that is never shuffled, and draw them with take or deal as they are needed.',
  deal:
    'It has one for each different hand. Deal fewer cards in a step and the rest in later steps, keeping the hand sorted, ' +
    'or leave out of the cards what the rules ignore, since equal cards share a branch.',
  pool: 'Use sum if only the total matters, or roll fewer dice in a step and the rest in later steps.',
  sum: 'Roll fewer dice in a step, and the rest in later steps.',
};

const ROLL_TOGETHER = 'Roll the dice together with pool or sum if their order does not matter, or else split the step.';

function tooManyMessage(call: Call, cause: string, advice: string): string {
  return `The draw ${nameCall(call)} ${cause}: too many to enumerate. ${advice} Or use simulate, which has no such limit.`;
}

function tooMany(call: Call, cause: string, advice: string): RollstepError {
  return new RollstepError('too-many-branches', tooManyMessage(call, cause, advice));
}

/** A `too-many-branches` error whose cause may be a reroll loop. `draw` describes the repeated dice call. */
class LongBranchError extends RollstepError {
  readonly draw: string;

  constructor(call: Call, cause: string, advice: string) {
    super('too-many-branches', tooManyMessage(call, cause, advice));
    this.draw = nameCall(call);
  }
}

/** A reroll loop is followed down to each of these probabilities in turn, for as long as the step's limits allow. */
const CUTOFFS = [1e-3, 1e-6, 1e-9, 1e-12, 1e-16, 1e-20];

/** A cutoff is of no use if the branches that it drops have this total probability or more. */
const MAX_DROPPED = 0.5;

/**
 * Enumerates steps that may contain a reroll loop. Such a step has no last branch, so its unlikely branches are
 * dropped.
 */
export class LoopFollower {
  /** A description of the repeated dice call in the first loop that was met. */
  loop: string | undefined = undefined;
  /** The largest total probability that has been dropped from any one step. */
  mostLeft = 0;
  /** An index into `CUTOFFS`. Once a loop has been met, later steps start from the cutoff that suited that loop. */
  private level: number | undefined = undefined;
  /** The step that had the most probability dropped, and the index of the cutoff that was used for it. */
  private worst: { run: () => unknown; level: number; draws?: string[] } | undefined = undefined;

  constructor(private readonly branches: Branches) {}

  /**
   * Calls `visit` with the result of `run` for each branch, or only for the likeliest branches if the step has a loop.
   * Returns the total probability of the dropped branches. If the enumeration has to begin again, `restart` is called
   * first.
   */
  forEach<Value>(run: () => Value, visit: (value: Value) => void, restart: () => void): number {
    const runAndVisit = (): void => visit(run());
    try {
      return this.noteDropped(
        run,
        this.branches.forEach(runAndVisit, this.level === undefined ? 0 : CUTOFFS[this.level]),
      );
    } catch (thrown) {
      if (!(thrown instanceof LongBranchError) && !(this.level !== undefined && isTooMany(thrown))) throw thrown;
      this.level = this.deepestLevel(run);
      if (this.level === undefined) throw thrown;
      if (thrown instanceof LongBranchError) this.loop ??= thrown.draw;
    }
    restart();
    return this.noteDropped(run, this.branches.forEach(runAndVisit, CUTOFFS[this.level]));
  }

  /**
   * Describes the dice calls that loop in the step that had the most probability dropped, by running that step again. A
   * call loops if the number of times that a branch makes it takes three values or more. For a call that is made once,
   * or under a condition, that number takes at most two values.
   */
  loopingDraws(): string[] {
    const { worst } = this;
    return worst ? (worst.draws ??= this.findLoops(worst.run, worst.level)) : [this.loop!];
  }

  private findLoops(run: () => unknown, deepest: number): string[] {
    const { branches } = this;
    const sites = new Map<string, { name: string; times: Set<number> }>();
    function count(): void {
      run();
      const calls = branches.calls();
      for (const [site, times] of timesCalled(calls)) {
        if (!sites.has(site))
          sites.set(site, { name: nameCall(calls.find((call) => siteOf(call) === site)!), times: new Set() });
        sites.get(site)!.times.add(times);
      }
    }
    for (let level = Math.min(1, deepest); level <= deepest; level++) {
      branches.forEach(count, CUTOFFS[level]);
      const looping = [...sites.values()].filter(({ times }) => times.size >= 3);
      if (looping.length > 0) return looping.map(({ name }) => name);
    }
    return [this.loop!];
  }

  /** Remembers a step if it dropped more probability than any step before, and returns that probability. */
  private noteDropped(run: () => unknown, rest: number): number {
    if (rest > this.mostLeft) [this.mostLeft, this.worst] = [rest, { run, level: this.level! }];
    return rest;
  }

  /** Returns the index of the smallest useful cutoff at which a step stays within the limits, if there is one. */
  private deepestLevel(run: () => unknown): number | undefined {
    let deepest: number | undefined;
    try {
      for (const [level, cutoff] of CUTOFFS.entries())
        if (this.branches.forEach(run, cutoff) < MAX_DROPPED) deepest = level;
    } catch (thrown) {
      if (!isTooMany(thrown)) throw thrown;
    }
    return deepest;
  }
}

/** Returns whether a thrown value is the error for a step with too many branches. */
export function isTooMany(thrown: unknown): boolean {
  return thrown instanceof RollstepError && thrown.code === 'too-many-branches';
}
