import { RollstepError } from '../error.js';
import { type Call, type Draw, nameCall } from './call.js';
import { createDice, type Dice } from './dice.js';
import type { Fraction } from './fraction.js';

/** The most draws in one branch. A loop that rerolls has no most. */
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
  /**
   * Runs `run` once for each branch. It starts afresh, whatever was thrown before. A long branch is dropped once its chance
   * is below `cutoff`; the chance of all those is returned.
   */
  forEach(run: () => void, cutoff?: number): number;
}

/** An odometer over the calls that the code makes: the last call turns fastest. */
export function createBranches(maxBranches = 1_000_000): Branches {
  const calls: Call[] = [];
  const choices: number[] = [];
  const counts: number[] = [];
  let [depth, chosen, probability, branches, drawn, cutoff] = [0, 0, 1, 0, 0, 0];

  function answer(call: Call): Draw {
    if (depth === chosen) {
      if (probability < cutoff && (depth >= SHORT || cutoff > 1e-20)) throw DROPPED;
      if (depth === MAX_DEPTH && cutoff > 0) throw DROPPED;
      if (depth === MAX_DEPTH)
        throw new LongBranch(call, `is draw number ${MAX_DEPTH} of one branch, as in a loop that rerolls`);
      counts[depth] = call.kind.count(call);
      if (counts[depth]! > maxBranches) throw tooMany(call, `has more than ${maxBranches} branches`);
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
    chosen = depth;
    while (chosen > 0 && ++choices[chosen - 1]! === counts[chosen - 1]) chosen--;
    depth = 0;
    probability = 1;
    if (chosen === 0) return false;
    if (++branches >= maxBranches)
      throw tooMany(calls[chosen - 1]!, `is one of a run of draws with over ${maxBranches} branches`);
    if (drawn <= maxBranches * DRAWS_A_BRANCH) return true;
    throw new LongBranch(
      calls[chosen - 1]!,
      `is in a step whose branches make over ${maxBranches * DRAWS_A_BRANCH} draws in all`,
    );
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
    forEach,
  };
  return self;
}

function refusal(call: Call, cause: string): string {
  return (
    `The draw ${nameCall(call)} ${cause}: too many to enumerate. Make each reroll a step of its own, draw cards from a ` +
    'pile with take or deal, and roll dice together with pool or sum. Or use simulate, which has no such limit.'
  );
}

function tooMany(call: Call, cause: string): RollstepError {
  return new RollstepError('too-many-branches', refusal(call, cause));
}

/** `too-many-branches`, where the cause may be a loop. */
export class LongBranch extends RollstepError {
  readonly draw: string;

  constructor(call: Call, cause: string) {
    super('too-many-branches', refusal(call, cause));
    this.draw = nameCall(call);
  }
}
