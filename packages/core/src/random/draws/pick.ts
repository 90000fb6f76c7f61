import { badCall, type Call, type DrawKind, isBetween } from '../call.js';

interface PickCall extends Call {
  readonly length: number;
}

const kind: DrawKind<PickCall> = {
  name: 'pick',
  show: ({ length }) => `${length} items`,
  roll: ({ length }, uniform) => uniform.int(0, length - 1),
  count: ({ length }) => length,
  branch: (_, index) => index,
  fits: ({ length }, draw) => isBetween(draw, 0, length - 1),
};

export function pickCall(items: readonly unknown[], label: string | undefined): PickCall {
  if (Array.isArray(items) && items.length > 0) return { kind, label, length: items.length };
  throw badCall(kind, [items], label, 'an array of one item or more');
}
