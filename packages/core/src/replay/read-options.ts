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
  if (options === undefined || (typeof options === 'number' && Array.isArray(next))) return {};
  checkOptions(caller, options, expected);
  return options;
}
