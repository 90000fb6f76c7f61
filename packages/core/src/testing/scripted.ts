// Runs a game's setup or one step with draws that the test chooses, so that a test can state a rule by example.

import { RollstepError } from '../api/errors.js';
import type { Game, GameTypes, Position } from '../game/game.js';
import { rulesOf } from '../game/rules.js';
import { legalAction, runOnDraft, runSetup } from '../game/step.js';
import { show } from '../json/show.js';
import { type Draw, nameCall } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { badOption, checkOptions, isObject, type OrIndex } from '../validation/options.js';
import { SEAT_OPTIONS, type SeatOptions } from './options.js';
import { fits } from './recording.js';

/**
 * Runs a game's setup like `init`, but with the given draws in place of an Rng. Throws a 'script-mismatch' error unless
 * the setup uses exactly these draws.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { scriptedInit } from 'rollstep/testing';
 * import { z } from 'zod';
 *
 * const race = defineGame({
 *   id: 'race',
 *   version: 1,
 *   state: z.object({ square: z.int() }),
 *   action: z.literal('roll'),
 *   setup: ({ dice }) => ({ square: dice.int(0, 3) }),
 *   actions: () => ['roll'],
 *   apply(state, action, { dice }) {
 *     state.square += dice.int(1, 6);
 *   },
 *   outcome: ({ square }) => (square >= 10 ? { result: 'home', scores: [1] } : null),
 * });
 *
 * console.log(scriptedInit(race, [2]).state); // { square: 2 }
 * ```
 */
export function scriptedInit<T extends GameTypes>(game: Game<T>, draws: readonly Draw[]): Omit<Position<T>, 'rng'> {
  return withExactDraws(draws, (dice) => runSetup(rulesOf(game), dice));
}

/**
 * Plays one action like `step`, but with the given draws in place of an Rng. Throws if the action is illegal, and
 * throws a 'script-mismatch' error unless the step uses exactly these draws.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { scriptedStep } from 'rollstep/testing';
 * import { z } from 'zod';
 *
 * const race = defineGame({
 *   id: 'race',
 *   version: 1,
 *   state: z.object({ square: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ square: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, action, { dice }) {
 *     state.square += dice.int(1, 6);
 *   },
 *   outcome: ({ square }) => (square >= 10 ? { result: 'home', scores: [1] } : null),
 * });
 *
 * console.log(scriptedStep(race, { square: 3 }, 'roll', [4]).state); // { square: 7 }
 * ```
 */
export function scriptedStep<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  action: T['action'],
  draws: readonly Draw[],
  options: SeatOptions & OrIndex = {},
): Omit<Position<T>, 'rng'> {
  const rules = rulesOf(game);
  // When `scriptedStep` is an array method's callback, `options` is an index, which is ignored. In a game with `actors`
  // or `anytime` a bare number was more likely meant as a seat, so there it is ignored only if the array follows it.
  const ignorable = !isObject(options) && !rules.namesSeats;
  const { seat } = checkOptions('scriptedStep', options, SEAT_OPTIONS, arguments[5], ignorable);
  const legal = legalAction(rules, state, action, seat);
  return withExactDraws(draws, (dice) => runOnDraft(rules, state, legal, dice, seat));
}

/** Calls `run` with dice that give exactly these draws, and throws if one does not fit, is missing or is left over. */
function withExactDraws<Value>(draws: readonly Draw[], run: (dice: Dice) => Value): Value {
  if (!Array.isArray(draws)) throw badOption('draws', 'an array, such as [6, true]', draws);
  const mismatch = (problem: string): RollstepError =>
    new RollstepError('script-mismatch', `The script ${show(draws)} ${problem}.`);
  let used = 0;
  const result = run(
    createDice((call) => {
      if (used === draws.length) throw mismatch(`ran out: the rule also draws ${nameCall(call)}. Add a draw`);
      const draw: unknown = draws[used++];
      if (fits(call, draw)) return draw;
      throw mismatch(`has ${show(draw)} as draw ${used}, which ${nameCall(call)} cannot give`);
    }),
  );
  if (used < draws.length) throw mismatch(`has ${draws.length} draws, and the rule made ${used}. Remove the rest`);
  return result;
}
