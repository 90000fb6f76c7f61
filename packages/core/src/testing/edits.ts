// The ways in which a script is made smaller. An edited script need not be playable: `follow` makes it so.
import { type Extreme, extreme, nameOf, type Tape, type Taped } from './tape.js';
import type { Script } from './trial.js';

/** Up to this many steps, runs of every length are deleted. Longer scripts lose runs of 1, 2, 4, 8 and so on. */
const SHORT = 16;

/** The lengths of the runs of steps to try deleting, longest first. */
export function runLengths(steps: number): number[] {
  const all = Array.from({ length: steps }, (_, index) => steps - index);
  return steps <= SHORT ? all : all.filter((length) => (length & (length - 1)) === 0);
}

/** The script less a run of steps, with `instead` in their place. */
export function without({ setup, steps }: Script, start: number, length: number, ...instead: Script['steps']): Script {
  return { setup, steps: [...steps.slice(0, start), ...instead, ...steps.slice(start + length)] };
}

export function drawsOf({ setup, steps }: Script): Taped[] {
  return [...setup, ...steps.flatMap(({ tape }) => tape)];
}

export function namesIn(script: Script): string[] {
  return [...new Set(drawsOf(script).map(({ call }) => nameOf(call)))];
}

/** The script with the chosen draws at their lowest or highest. */
export function pushed({ setup, steps }: Script, end: Extreme, chosen: (draw: Taped) => boolean): Script {
  const push = (tape: Tape): Tape =>
    tape.map((draw) => (chosen(draw) ? { ...draw, value: extreme(draw.call, end) } : draw));
  return { setup: push(setup), steps: steps.map((step) => ({ ...step, tape: push(step.tape) })) };
}
