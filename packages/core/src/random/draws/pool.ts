import { badCall, type Call, type DrawKind, isBetween, isInteger } from '../call.js';
import { type Fraction, toNumber } from '../fraction.js';
import { binomial, exactBinomial } from './binomial.js';

interface PoolCall extends Call {
  readonly count: number;
  readonly sides: number;
}

/** Every multiset of a pool, from all ones up: their faces end to end, and the chance of each. */
interface Multisets {
  readonly faces: Int32Array;
  readonly chances: Float64Array;
}

const MAX_DICE = 1_000_000;

/** The most faces that are listed for one pool, and remembered for all. */
const MAX_FACES = 2e7;
const remembered = new Map<number, Multisets>();
let facesRemembered = 0;

const countOf = ({ count, sides }: PoolCall): number => binomial(count + sides - 1, count);

function multisetsOf(call: PoolCall): Multisets {
  const key = call.sides * (MAX_DICE + 1) + call.count;
  const known = remembered.get(key);
  if (known) return known;

  const listed = listMultisets(call);
  if ((facesRemembered += listed.faces.length) > MAX_FACES) {
    remembered.clear();
    facesRemembered = listed.faces.length;
  }
  remembered.set(key, listed);
  return listed;
}

function listMultisets(call: PoolCall): Multisets {
  const { count, sides } = call;
  const chances = new Float64Array(countOf(call));
  const faces = new Int32Array(chances.length * count);
  const roll = Array<number>(count).fill(1);
  for (let index = 0; index < chances.length; index++) {
    faces.set(roll, index * count);
    chances[index] = toNumber(fractionOf(roll, sides));
    // The last die that can rise without passing its neighbour does, and those after it start again.
    let die = count - 1;
    while (die > 0 && roll[die] === roll[die - 1]) die--;
    roll[die]!++;
    roll.fill(1, die + 1);
  }
  return { faces, chances };
}

/** The multinomial coefficient of a sorted roll, over all the rolls. */
function fractionOf(roll: readonly number[], sides: number): Fraction {
  let ways = 1n;
  for (let start = 0, end = 1; end <= roll.length; end++) {
    if (roll[end] === roll[start]) continue;
    ways *= exactBinomial(end, start);
    start = end;
  }
  return [ways, BigInt(sides) ** BigInt(roll.length)];
}

function branch(call: PoolCall, index: number): number[] {
  const { faces } = multisetsOf(call);
  const roll: number[] = [];
  for (let die = 0; die < call.count; die++) roll.push(faces[index * call.count + die]!);
  return roll;
}

const kind: DrawKind<PoolCall> = {
  name: 'pool',
  show: ({ count, sides }) => `${count}, ${sides}`,
  roll({ count, sides }, uniform) {
    const roll: number[] = [];
    while (roll.length < count) roll.push(uniform.int(1, sides));
    return roll.sort((a, b) => b - a);
  },
  count: (call) => (countOf(call) * call.count > MAX_FACES ? Infinity : countOf(call)),
  branch,
  chance: (call, index) => multisetsOf(call).chances[index]!,
  fraction: (call, index) => fractionOf(branch(call, index), call.sides),
  fits: ({ count, sides }, draw) =>
    Array.isArray(draw) &&
    draw.length === count &&
    [...draw].every((face, die) => isBetween(face, 1, die === 0 ? sides : draw[die - 1])),
};

export function poolCall(count: number, sides: number, label: string | undefined): PoolCall {
  if (isBetween(count, 0, MAX_DICE) && isInteger(sides) && sides >= 1) return { kind, label, count, sides };
  throw badCall(kind, [count, sides], label, `integers with 0 <= count <= ${MAX_DICE} and sides >= 1`);
}
