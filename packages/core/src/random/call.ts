import type { Stream } from './stream.js';

/** One call of the dice, less the items it was made with. */
export type Call = { readonly label: string | undefined } & (
  | { readonly kind: 'int'; readonly min: number; readonly max: number }
  | { readonly kind: 'chance'; readonly n: number; readonly of: number }
  | { readonly kind: 'weighted'; readonly weights: readonly number[]; readonly total: number }
  | { readonly kind: 'pick'; readonly length: number }
  | { readonly kind: 'sum'; readonly count: number; readonly sides: number }
  | { readonly kind: 'shuffle'; readonly length: number }
);

/** A call's result: a number, a boolean for `chance`, an index for `weighted` and `pick`, indices for `shuffle`. */
export type Draw = number | boolean | readonly number[];

/** A draw, with the label that the rule gave it or else its call, such as `int(1, 6)`. */
export interface LabelledDraw {
  readonly label: string;
  readonly value: Draw;
}

/** What stands behind the dice: a generator, a script, or a search that tries every branch. */
export type Source = (call: Call) => Draw;

/** Answers a call from uniform integers. Released streams depend on the order of these draws. */
export function drawFrom(uniform: Pick<Stream<unknown>, 'int'>, call: Call): Draw {
  switch (call.kind) {
    case 'int':
      return uniform.int(call.min, call.max);
    case 'chance':
      return uniform.int(1, call.of) > call.of - call.n;
    case 'pick':
      return uniform.int(0, call.length - 1);
    case 'weighted': {
      let index = 0;
      for (let left = uniform.int(1, call.total); left > call.weights[index]!; index++) left -= call.weights[index]!;
      return index;
    }
    case 'sum': {
      let total = 0;
      for (let die = 0; die < call.count; die++) total += uniform.int(1, call.sides);
      return total;
    }
    case 'shuffle': {
      const order = Array.from({ length: call.length }, (_, index) => index);
      for (let last = call.length - 1; last > 0; last--) {
        const other = uniform.int(0, last);
        [order[last], order[other]] = [order[other]!, order[last]!];
      }
      return order;
    }
  }
}

/** The call as a rule would write it. */
export function showCall(call: Call): string {
  switch (call.kind) {
    case 'int':
      return `int(${call.min}, ${call.max})`;
    case 'chance':
      return `chance(${call.n}, ${call.of})`;
    case 'weighted':
      return `weighted([${call.weights.join(', ')}])`;
    case 'sum':
      return `sum(${call.count}, ${call.sides})`;
    case 'pick':
    case 'shuffle':
      return `${call.kind}(${call.length} items)`;
  }
}

/** The call with its label, for a message. */
export function nameCall(call: Call): string {
  return call.label === undefined ? showCall(call) : `'${call.label}', ${showCall(call)}`;
}

/** A source that also writes each draw into `draws`. */
export function recording(source: Source, draws: LabelledDraw[]): Source {
  return (call) => {
    const value = source(call);
    draws.push({ label: call.label ?? showCall(call), value });
    return value;
  };
}
