import { badCall, type Call, type DrawKind, isInteger } from '../call.js';

interface ChanceCall extends Call {
  readonly n: number;
  readonly of: number;
}

const happens = ({ n, of }: ChanceCall, index: number): boolean => index === 1 || n === of;
const ways = (call: ChanceCall, index: number): number => (happens(call, index) ? call.n : call.of - call.n);

const kind: DrawKind<ChanceCall> = {
  name: 'chance',
  show: ({ n, of }) => `${n}, ${of}`,
  roll: ({ n, of }, uniform) => uniform.int(1, of) > of - n,
  count: ({ n, of }) => (n === 0 || n === of ? 1 : 2),
  branch: happens,
  chance: (call, index) => ways(call, index) / call.of,
  fraction: (call, index) => [BigInt(ways(call, index)), BigInt(call.of)],
  fits: ({ n, of }, draw) => (draw === true && n > 0) || (draw === false && n < of),
};

export function chanceCall(n: number, of: number, label: string | undefined): ChanceCall {
  if (isInteger(n) && isInteger(of) && n >= 0 && n <= of && of >= 1) return { kind, label, n, of };
  throw badCall(kind, [n, of], label, 'integers with 0 <= n <= of and of >= 1, such as chance(25, 100)');
}
