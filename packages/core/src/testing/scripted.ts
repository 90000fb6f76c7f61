import { RollstepError } from '../api/errors.js';
import type { Game, GameTypes, Position } from '../game/game.js';
import { rulesOf } from '../game/rules.js';
import { legalAction, runOnDraft, runSetup } from '../game/step.js';
import { show } from '../json/show.js';
import { type Draw, nameCall } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { badOption, checkOptions, isObject, type OrIndex } from '../validation/options.js';
import { SEAT_OPTIONS, type SeatOptions } from './options.js';
import { fits } from './tape.js';

/** `init` with the draws given in place of an Rng. They must fit exactly. */
export function scriptedInit<T extends GameTypes>(game: Game<T>, draws: readonly Draw[]): Omit<Position<T>, 'rng'> {
  return withScript(draws, (dice) => runSetup(rulesOf(game), dice));
}

/** `step` with the draws given in place of an Rng. They must fit exactly, and the action must be legal. */
export function scriptedStep<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  action: T['action'],
  draws: readonly Draw[],
  options: SeatOptions & OrIndex = {},
): Omit<Position<T>, 'rng'> {
  const rules = rulesOf(game);
  // As a callback it is handed an index. Where several seats may act, a number alone is more likely meant as one of them.
  const ignorable = !isObject(options) && !rules.namesSeats;
  const { seat } = checkOptions('scriptedStep', options, SEAT_OPTIONS, arguments[5], ignorable);
  const legal = legalAction(rules, state, action, seat);
  return withScript(draws, (dice) => runOnDraft(rules, state, legal, dice, seat));
}

function withScript<Value>(draws: readonly Draw[], run: (dice: Dice) => Value): Value {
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
