import { RollstepError } from '../api/errors.js';
import { type Call, type Draw, nameCall } from './call.js';
import { createDice, type Dice } from './dice.js';
import type { Fraction } from './fraction.js';

/** The most draws in one branch. A reroll loop has no upper bound on its number of draws. */
const MAX_DEPTH = 500;

/** The most draws over all the branches of a step, for each branch that is allowed. */
const DRAWS_A_BRANCH = 12;

/** So few draws are no loop, however unlikely they are. */
const SHORT = 8;

const DROPPED = new Error('This branch is too unlikely to follow.');

/** Dice that try every branch. `forEach` runs the same code again and again, with `dice` that take another branch each time. */
export interface Branches {
  readonly dice: Dice;
  /** The first call that shuffled two items or more, in words. */
  shuffled: string | undefined;
  /** The chance of the branch just run. */
  probability(): number;
  /** The same, exactly. */
  fraction(): Fraction;
  draws(): Draw[];
  /** The calls that made those draws. */
  calls(): Call[];
  /**
   * Runs `run` once for each branch. It starts afresh, whatever was thrown before. A long branch is dropped once its chance
   * is below `cutoff`; the chance of all those is returned.
   */
  forEach(run: () => void, cutoff?: number): number;
}

/** Enumerates every outcome of the dice, depth first. `loopMend` is what a refusal advises for a loop that rerolls. */
export function createBranches(maxBranches = 1_000_000, loopMend = 'Make each reroll a step of its own.'): Branches {
  const calls: Call[] = [];
  const choices: number[] = [];
  const counts: number[] = [];
  let [depth, chosen, probability, branches, drawn, cutoff] = [0, 0, 1, 0, 0, 0];

  function answer(call: Call): Draw {
    if (depth === chosen) {
      if (probability < cutoff && (depth >= SHORT || cutoff > 1e-20)) throw DROPPED;
      if (depth === MAX_DEPTH && cutoff > 0) throw DROPPED;
      if (depth === MAX_DEPTH) {
        const cause = `is repeated in a branch of over ${MAX_DEPTH} draws, as in a loop that rerolls`;
        throw new LongBranch(mostRepeated(self.calls()), cause, loopMend);
      }
      counts[depth] = call.kind.count(call);
      if (counts[depth]! > maxBranches)
        throw tooMany(call, `has more than ${maxBranches} branches`, MEND_OF_ONE[call.kind.name] ?? FEWER_VALUES);
      if (call.kind.name === 'shuffle' && counts[depth]! > 1) self.shuffled ??= nameCall(call);
      choices[chosen++] = 0;
    }
    calls[depth] = call;
    const choice = choices[depth++]!;
    probability *= call.kind.chance ? call.kind.chance(call, choice) : 1 / counts[depth - 1]!;
    return call.kind.branch(call, choice);
  }

  function next(): boolean {
    drawn += depth;
    const length = (chosen = depth);
    while (chosen > 0 && ++choices[chosen - 1]! === counts[chosen - 1]) chosen--;
    depth = 0;
    probability = 1;
    if (chosen === 0) return false;
    if (++branches < maxBranches && drawn <= maxBranches * DRAWS_A_BRANCH) return true;
    throw runTooLong(calls.slice(0, length));
  }

  /** The refusal of a step whose draws are each small enough, given those of its latest branch. */
  function runTooLong(run: readonly Call[]): RollstepError {
    const widest = run.reduce((most, call) => (call.kind.count(call) > most.kind.count(most) ? call : most));
    const repeated = mostRepeated(run);
    const isRepeated = run.filter(({ kind }) => kind === repeated.kind).length > 2;
    const call = isRepeated ? repeated : widest;
    const mend = isRepeated && call.kind.name === 'int' ? ROLL_TOGETHER : SPLIT_STEP;
    if (branches >= maxBranches)
      return tooMany(call, `is one of a run of draws with over ${maxBranches} branches`, mend);
    const cause = `is in a step whose branches make over ${maxBranches * DRAWS_A_BRANCH} draws in all`;
    return new LongBranch(call, cause, mend);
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

/** The call that a branch makes most often, and the last of several. Calls with one label are one, whatever their arguments. */
function mostRepeated(calls: readonly Call[]): Call {
  const times = timesCalled(calls);
  return calls.reduce((most, call) => (times.get(siteOf(call))! >= times.get(siteOf(most))! ? call : most));
}

/** What tells one line of a rule from another, as far as its call can. */
export const siteOf = (call: Call): string => call.label ?? nameCall(call);

/** How often a branch makes each call, by `siteOf`. */
export function timesCalled(calls: readonly Call[]): Map<string, number> {
  const times = new Map<string, number>();
  for (const site of calls.map(siteOf)) times.set(site, (times.get(site) ?? 0) + 1);
  return times;
}

const FEWER_VALUES = 'Draw among only the results that the rules tell apart, with chance or weighted.';
const SPLIT_STEP = 'Split the step, so that each part makes fewer of the draws.';

/** What to do about one call with too many branches, by its method. */
const MEND_OF_ONE: Readonly<Record<string, string>> = {
  shuffle: 'Keep the cards as a pile that is never shuffled, and draw them with take or deal as they are needed.',
  deal:
    'It has one for each different hand. Deal fewer cards in a step and the rest in later steps, keeping the hand sorted, ' +
    'or leave out of the cards what the rules ignore, since equal cards share a branch.',
  pool: 'Use sum if only the total matters, or roll fewer dice in a step and the rest in later steps.',
  sum: 'Roll fewer dice in a step, and the rest in later steps.',
};

const ROLL_TOGETHER = 'Roll the dice together with pool or sum if their order does not matter, or else split the step.';

function refusal(call: Call, cause: string, mend: string): string {
  return `The draw ${nameCall(call)} ${cause}: too many to enumerate. ${mend} Or use simulate, which has no such limit.`;
}

function tooMany(call: Call, cause: string, mend: string): RollstepError {
  return new RollstepError('too-many-branches', refusal(call, cause, mend));
}

/** `too-many-branches`, where the cause may be a loop. */
export class LongBranch extends RollstepError {
  readonly draw: string;

  constructor(call: Call, cause: string, mend: string) {
    super('too-many-branches', refusal(call, cause, mend));
    this.draw = nameCall(call);
  }
}

/** Branches are followed down to each of these chances in turn, for as long as the step's limits allow. */
const CUTOFFS = [1e-3, 1e-6, 1e-9, 1e-12, 1e-16, 1e-20];

/** A loop that is cut off this early, or more of it, has not been followed at all. */
const HOPELESS = 0.5;

/** Enumerates steps that may have a loop which rerolls, and so no last branch. */
export class LoopFollower {
  /** The draw of the first loop that was met, in words, and the most that has been left out of any step. */
  loop: string | undefined = undefined;
  mostLeft = 0;
  /** Once a loop has been met, later steps start from the cutoff that suited it. */
  private level: number | undefined = undefined;
  /** The step that left most out, and how far it was followed. */
  private worst: { run: () => unknown; level: number; draws?: string[] } | undefined = undefined;

  constructor(private readonly branches: Branches) {}

  /**
   * Calls `visit` with what `run` gives for each branch, or in a loop for the likeliest, and returns the chance of the
   * rest. If it has to begin again, it calls `restart` first.
   */
  forEach<Value>(run: () => Value, visit: (value: Value) => void, restart: () => void): number {
    const both = (): void => visit(run());
    try {
      return this.left(run, this.branches.forEach(both, this.level === undefined ? 0 : CUTOFFS[this.level]));
    } catch (thrown) {
      if (!(thrown instanceof LongBranch) && !(this.level !== undefined && isTooMany(thrown))) throw thrown;
      this.level = this.deepestLevel(run);
      if (this.level === undefined) throw thrown;
      if (thrown instanceof LongBranch) this.loop ??= thrown.draw;
    }
    restart();
    return this.left(run, this.branches.forEach(both, CUTOFFS[this.level]));
  }

  /**
   * The draws that loop in the step that left most out, in words. It runs that step again. A draw loops if the number of
   * times that it is made takes three values or more: one that is made once, or under a condition, has at most two.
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

  private left(run: () => unknown, rest: number): number {
    if (rest > this.mostLeft) [this.mostLeft, this.worst] = [rest, { run, level: this.level! }];
    return rest;
  }

  private deepestLevel(run: () => unknown): number | undefined {
    let deepest: number | undefined;
    try {
      for (const [level, cutoff] of CUTOFFS.entries())
        if (this.branches.forEach(run, cutoff) < HOPELESS) deepest = level;
    } catch (thrown) {
      if (!isTooMany(thrown)) throw thrown;
    }
    return deepest;
  }
}

/** Whether an error says that a step has too many branches. */
export function isTooMany(thrown: unknown): boolean {
  return thrown instanceof RollstepError && thrown.code === 'too-many-branches';
}
