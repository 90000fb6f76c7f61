import { RollstepError } from '../error.js';
import { type Call, type Draw, nameCall } from './call.js';
import { createDice, type Dice } from './dice.js';
import type { Fraction } from './fraction.js';
import { waysToSum } from './ways-to-sum.js';

/** The most draws in one branch. A loop that rerolls has no most. */
const MAX_DEPTH = 500;

/** The most draws over all the branches of a step, for each branch that is allowed. */
const DRAWS_A_BRANCH = 12;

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
  /** Runs `run` once for each branch. It starts afresh, whatever was thrown before. */
  forEach(run: () => void): void;
}

/** An odometer over the calls that the code makes: the last call turns fastest. */
export function createBranches(maxBranches = 1_000_000): Branches {
  const calls: Call[] = [];
  const choices: number[] = [];
  let [depth, chosen, probability, branches, drawn] = [0, 0, 1, 0, 0];

  function answer(call: Call): Draw {
    if (depth === chosen) {
      if (depth === MAX_DEPTH)
        throw tooMany(call, `is draw number ${MAX_DEPTH} of one branch, as in a loop that rerolls`);
      if (countOf(call) > maxBranches) throw tooMany(call, `has more than ${maxBranches} branches`);
      if (call.kind === 'shuffle' && call.length > 1) self.shuffled ??= nameCall(call);
      choices[chosen++] = possible(call, 0);
    }
    calls[depth] = call;
    const choice = choices[depth++]!;
    probability *= chanceOf(call, choice);
    return drawOf(call, choice);
  }

  function next(): boolean {
    drawn += depth;
    for (chosen = depth; chosen > 0; chosen--) {
      const call = calls[chosen - 1]!;
      choices[chosen - 1] = possible(call, choices[chosen - 1]! + 1);
      if (choices[chosen - 1]! < countOf(call)) break;
    }
    depth = 0;
    probability = 1;
    if (chosen === 0) return false;
    if (++branches >= maxBranches)
      throw tooMany(calls[chosen - 1]!, `is one of a run of draws with over ${maxBranches} branches`);
    if (drawn <= maxBranches * DRAWS_A_BRANCH) return true;
    throw tooMany(
      calls[chosen - 1]!,
      `is in a step whose branches make over ${maxBranches * DRAWS_A_BRANCH} draws in all`,
    );
  }

  function forEach(run: () => void): void {
    depth = chosen = branches = drawn = 0;
    probability = 1;
    do run();
    while (next());
  }

  function fraction(): Fraction {
    const parts = calls.slice(0, depth).map((call, at) => fractionOf(call, choices[at]!));
    return parts.reduce<Fraction>(([top, bottom], [ways, of]) => [top * ways, bottom * of], [1n, 1n]);
  }

  const draws = (): Draw[] => calls.slice(0, depth).map((call, at) => drawOf(call, choices[at]!));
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

function tooMany(call: Call, cause: string): RollstepError {
  return new RollstepError(
    'too-many-branches',
    `The draw ${nameCall(call)} ${cause}: too many to enumerate. Make each reroll a step of its own, draw cards with ` +
      'pick as they are needed, or add dice with sum. Or use simulate, which has no such limit.',
  );
}

function countOf(call: Call): number {
  switch (call.kind) {
    case 'int':
      return call.max - call.min + 1;
    case 'chance':
      return 2;
    case 'weighted':
      return call.weights.length;
    case 'pick':
      return call.length;
    case 'sum':
      // Counting the ways to each total takes count × totals additions.
      return call.count ** 2 * call.sides > 1e7 ? Infinity : call.count * (call.sides - 1) + 1;
    case 'shuffle':
      return factorial(call.length);
  }
}

/** The first choice from `from` on that has a chance above 0. */
function possible(call: Call, from: number): number {
  let choice = from;
  if (call.kind === 'chance' || call.kind === 'weighted')
    while (choice < countOf(call) && chanceOf(call, choice) === 0) choice++;
  return choice;
}

function chanceOf(call: Call, choice: number): number {
  if (call.kind === 'chance') return (choice === 0 ? call.of - call.n : call.n) / call.of;
  if (call.kind === 'weighted') return call.weights[choice]! / call.total;
  return call.kind === 'sum' ? waysToSum(call.count, call.sides).chances[choice]! : 1 / countOf(call);
}

function fractionOf(call: Call, choice: number): Fraction {
  if (call.kind === 'chance') return [BigInt(choice === 0 ? call.of - call.n : call.n), BigInt(call.of)];
  if (call.kind === 'weighted') return [BigInt(call.weights[choice]!), BigInt(call.total)];
  return call.kind === 'sum' ? waysToSum(call.count, call.sides).fractions[choice]! : [1n, BigInt(countOf(call))];
}

function drawOf(call: Call, choice: number): Draw {
  if (call.kind === 'int') return call.min + choice;
  if (call.kind === 'chance') return choice === 1;
  if (call.kind === 'sum') return call.count + choice;
  return call.kind === 'shuffle' ? permutation(call.length, choice) : choice;
}

function factorial(n: number): number {
  let product = 1;
  for (let factor = 2; factor <= n && product < Infinity; factor++) product *= factor;
  return product;
}

/** The permutation of that rank, read as digits in the factorial number system. */
function permutation(length: number, rank: number): number[] {
  const left = Array.from({ length }, (_, index) => index);
  return Array.from({ length }, () => left.splice(Math.floor(rank / factorial(left.length - 1)) % left.length, 1)[0]!);
}
