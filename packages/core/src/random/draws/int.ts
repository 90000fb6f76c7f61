import { badCall, type Call, type DrawKind, isBetween, isInteger } from '../call.js';

interface IntCall extends Call {
  readonly min: number;
  readonly max: number;
}

const kind: DrawKind<IntCall> = {
  name: 'int',
  show: ({ min, max }) => `${min}, ${max}`,
  roll: ({ min, max }, uniform) => uniform.int(min, max),
  count: ({ min, max }) => max - min + 1,
  branch: ({ min }, index) => min + index,
  fits: ({ min, max }, draw) => isBetween(draw, min, max),
};

export function intCall(min: number, max: number, label: string | undefined): IntCall {
  if (isInteger(min) && isInteger(max) && min <= max && isInteger(max - min + 1)) return { kind, label, min, max };
  throw badCall(kind, [min, max], label, 'safe integers with min <= max, fewer than 2^53 apart');
}
