import { equal } from '../json/compare.js';
import { roll } from '../random/dice.js';
import { createRng } from '../random/rng.js';
import { LAWS } from '../runner/laws.js';
import { type Extreme, extreme, nameOf, type Tape, type Taped } from './tape.js';
import type { TapedGame, Trial } from './trial.js';

/** How much one shrink may play, in steps and draws. */
const BUDGET = 400_000;

/** How many mixes of low and high are tried, after all high and all low. */
const MIXES = 6;

/**
 * A shorter trial that breaks the same law. Deleting steps soon gets stuck: no three ordinary blows kill a dragon.
 * So draws are pushed to their extremes, which often ends the game sooner, and then steps are deleted again.
 */
export function shrink(failed: Trial, play: (script: TapedGame) => Trial): Trial {
  // A step of the secrets law is played in several twins too.
  let budget = failed.violation!.law === LAWS.secrets ? BUDGET / 100 : BUDGET;

  function attempt(script: TapedGame): Trial | undefined {
    if (budget <= 0) return undefined;
    const trial = play(script);
    budget -= 1 + trial.steps.length + drawsOf(trial).length;
    return trial.violation?.law === failed.violation!.law ? trial : undefined;
  }

  function deleteSteps(from: Trial): Trial {
    let best = from;
    for (const length of runLengths(best.steps.length)) {
      for (let start = 0; start + length <= best.steps.length && budget > 0; ) {
        const shorter = attempt(without(best, start, length));
        if (shorter) best = shorter;
        else start += length > 4 ? length >> 1 : 1;
      }
    }
    return best === from ? best : deleteSteps(best);
  }

  /** Pushes the draws of each name together, then those that are left one by one. */
  function pushDraws(from: Trial, endOf: (name: string) => Extreme): Trial {
    let best = from;
    for (const name of namesIn(from))
      best = attempt(pushed(best, endOf(name), ({ call }) => nameOf(call) === name)) ?? best;
    for (let index = 0; budget > 0 && index < Math.min(drawsOf(best).length, 200); index++) {
      const draw = drawsOf(best)[index]!;
      const end = endOf(nameOf(draw.call));
      if (!equal(draw.value, extreme(draw.call, end)))
        best = attempt(pushed(best, end, (other) => other === draw)) ?? best;
    }
    return best;
  }

  /** Puts a copy of one step in the place of two others: one strong move often does the work of two weak ones. */
  function* repeats({ setup, steps }: Trial): Generator<TapedGame> {
    for (const step of steps.length <= 12 ? steps : []) {
      for (let start = 0; start + 2 <= steps.length; start++) yield without({ setup, steps }, start, 2, step);
    }
  }

  function shorter(best: Trial): Trial | undefined {
    for (let mix = 0; mix < MIXES + 2; mix++) {
      const endOf = (name: string): Extreme =>
        (['high', 'low'] as const)[mix < 2 ? mix : roll(createRng(`${mix} ${name}`), (dice) => dice.int(0, 1))[0]]!;
      const trial = deleteSteps(pushDraws(best, endOf));
      if (trial.steps.length < best.steps.length) return trial;
      for (const script of mix < 2 ? repeats(trial) : []) {
        const repeated = attempt(script);
        if (repeated) return repeated;
      }
    }
    return undefined;
  }

  let best = deleteSteps(failed);
  for (let next = shorter(best); next; next = shorter(best)) best = next;
  // Last, every draw that does not matter goes low, so that the ones that do stand out.
  const plain = pushDraws(best, () => 'low');
  return drawsOf(plain).length <= drawsOf(best).length ? plain : best;
}

// The ways in which a script is made smaller. An edited script need not be playable: `follow` makes it so.

/** Up to this many steps, runs of every length are deleted. Longer scripts lose runs of 1, 2, 4, 8 and so on. */
const SHORT = 16;

/** The lengths of the runs of steps to try deleting, longest first. */
export function runLengths(steps: number): number[] {
  const all = Array.from({ length: steps }, (_, index) => steps - index);
  return steps <= SHORT ? all : all.filter((length) => (length & (length - 1)) === 0);
}

/** The script less a run of steps, with `instead` in their place. */
export function without(
  { setup, steps }: TapedGame,
  start: number,
  length: number,
  ...instead: TapedGame['steps']
): TapedGame {
  return { setup, steps: [...steps.slice(0, start), ...instead, ...steps.slice(start + length)] };
}

export function drawsOf({ setup, steps }: TapedGame): Taped[] {
  return [...setup, ...steps.flatMap(({ tape }) => tape)];
}

export function namesIn(script: TapedGame): string[] {
  return [...new Set(drawsOf(script).map(({ call }) => nameOf(call)))];
}

/** The script with the chosen draws at their lowest or highest. */
export function pushed({ setup, steps }: TapedGame, end: Extreme, chosen: (draw: Taped) => boolean): TapedGame {
  const push = (tape: Tape): Tape =>
    tape.map((draw) => (chosen(draw) ? { ...draw, value: extreme(draw.call, end) } : draw));
  return { setup: push(setup), steps: steps.map((step) => ({ ...step, tape: push(step.tape) })) };
}
