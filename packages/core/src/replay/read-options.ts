import { badOption, isKeyOf } from '../engine/check-option.js';
import { checkOptions, type ExpectedOptions } from '../engine/options.js';

/**
 * A function's options, checked. `next` is the argument after them: as a callback of `map` or `reduce`, a function
 * gets an index and a list there, which are no options and no mistake.
 */
export function readOptions<Options extends object>(
  caller: string,
  options: Options | undefined,
  next: unknown,
  expected: ExpectedOptions,
): Partial<Options> {
  if (options === undefined || isKeyOf(next, options)) return {};
  // A number alone may be the index from `Array.from`, but it is more likely a seat, which must not be dropped in silence.
  if (expected.seat && typeof options === 'number') {
    throw badOption(`The options of ${caller}`, 'an object, such as { seat: 0 }', options);
  }
  checkOptions(caller, options, expected);
  return options;
}
