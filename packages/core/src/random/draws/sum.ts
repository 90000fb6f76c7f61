import { badCall, type Call, type DrawKind, isBetween, isInteger } from '../call.js';
import { waysToSum } from './ways-to-sum.js';

interface SumCall extends Call {
  readonly count: number;
  readonly sides: number;
}

const kind: DrawKind<SumCall> = {
  name: 'sum',
  show: ({ count, sides }) => `${count}, ${sides}`,
  roll({ count, sides }, uniform) {
    let total = 0;
    for (let die = 0; die < count; die++) total += uniform.int(1, sides);
    return total;
  },
  // Counting the ways to each total takes count × totals additions.
  count: ({ count, sides }) => (count ** 2 * sides > 1e7 ? Infinity : count * (sides - 1) + 1),
  branch: ({ count }, index) => count + index,
  chance: ({ count, sides }, index) => waysToSum(count, sides).chances[index]!,
  fraction: ({ count, sides }, index) => waysToSum(count, sides).fractions[index]!,
  fits: ({ count, sides }, draw) => isBetween(draw, count, count * sides),
};

export function sumCall(count: number, sides: number, label: string | undefined): SumCall {
  if (isInteger(count) && isInteger(sides) && count >= 0 && sides >= 1 && isInteger(count * sides))
    return { kind, label, count, sides };
  throw badCall(kind, [count, sides], label, 'integers with count >= 0 and sides >= 1');
}
