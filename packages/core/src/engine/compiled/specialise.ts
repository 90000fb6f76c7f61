import { config as zodConfig } from 'zod/mini';
import { addShape, learn, type Shape } from './shape.js';

/** A function that may be replaced by a faster one at any time. Call it through its holder. */
export interface Replaceable<Run> {
  run: Run;
}

/** Told of a value that the compiled code had no case for, with the shape of its place. */
export type Miss = (shape: number, value: unknown) => void;

/** A job that is over before this many misses never compiles. Each later compile waits twice as long. */
const FIRST_COMPILE = 32;

/** After the first compile, one miss in this many is learnt from, since some places never stop missing. */
const LEARN_EVERY = 7;

let forbidden = false;
let compiled = 0;

/**
 * Runs `body` as a function of the names in `scope`. It gives nothing where code generation is forbidden, or where the
 * app has set zod's `jitless`: under a Content Security Policy even a failed attempt is reported as a violation.
 */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function generate<Code>(body: string, scope: Readonly<Record<string, unknown>>): Code | undefined {
  if (forbidden || zodConfig().jitless) return undefined;
  let make: (...values: unknown[]) => Code;
  try {
    // V8 shares type feedback between equal sources, so that one game would slow another. The number keeps them apart.
    // oxlint-disable-next-line typescript/no-implied-eval
    make = new Function(...Object.keys(scope), `'use strict'; /* ${compiled++} */ ${body}`) as typeof make;
  } catch (thrown) {
    if (thrown instanceof SyntaxError) throw thrown;
    forbidden = true;
    return undefined;
  }
  return make(...Object.values(scope));
}

/**
 * Learns shapes from misses, and now and then compiles `sourceOf(shapes)`: the body of a function of the names in `scope`.
 * `install` gets what that returns. Where code generation is forbidden, it is never called.
 */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function specialise<Code>(
  sourceOf: (shapes: readonly Shape[]) => string,
  scope: () => Readonly<Record<string, unknown>>,
  install: (code: Code) => void,
): Miss {
  const shapes: Shape[] = [];
  addShape(shapes, 0);
  let [misses, due, learnt] = [0, FIRST_COMPILE, false];

  return (shape, value) => {
    if (forbidden) return;
    if (++misses <= FIRST_COMPILE || misses % LEARN_EVERY === 0)
      learnt = learn(shapes, shapes[shape]!, value) || learnt;
    if (!learnt || misses < due) return;
    [due, learnt] = [2 * misses, false];
    const code = generate<Code>(sourceOf(shapes), scope());
    if (code) install(code);
  };
}
