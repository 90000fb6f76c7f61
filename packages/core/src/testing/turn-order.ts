import type { Rules } from '../engine/rules.js';
import type { Dice } from '../random/dice.js';
import { anytimeOf, kindOf, type Move } from './moves.js';

/** The chance in 1,000 of an `anytime` action: when a game first meets a situation, with one actor or several, and after that. */
interface Rates {
  readonly alone: number;
  readonly together: number;
  readonly again: number;
}

/** Resigning ends a game, so most games have no `anytime` action, and those with a few spend them on rare situations. */
const RATES: readonly (Rates | null)[] = [
  null,
  { alone: 60, together: 400, again: 3 },
  { alone: 200, together: 200, again: 200 },
];
const RATE_WEIGHTS = [6, 3, 1];

/** Who goes next in one generated game. */
export interface TurnOrder {
  /** An `anytime` action of any seat, now and then. */
  interruption(state: unknown): Move | undefined;
  /** One of the seats that may act. It is `undefined` in a game that names none. */
  seat(state: unknown): number | undefined;
}

/** Each game has an order of its own, so that a run of many choices all made from the highest seat down is common too. */
export function turnOrder(rules: Rules, dice: Dice): TurnOrder {
  if (!rules.namesSeats) return { interruption: () => undefined, seat: () => undefined };
  const order = dice.pick(['lowest', 'highest', 'any', 'any']);
  const rates = RATES[dice.weighted(RATE_WEIGHTS)];
  const met = new Set<string>();

  /** Whether this many seats, with these kinds of action, are new to this game. */
  function isNew(state: unknown, moves: readonly Move[]): boolean {
    const kinds = new Set([...rules.actions(state), ...moves.map(({ action }) => action)].map(kindOf));
    const situation = [rules.actors(state).length, ...[...kinds].sort()].join();
    return met.size < met.add(situation).size;
  }

  return {
    interruption(state) {
      if (!rates) return undefined;
      const moves = anytimeOf(rules, state).flatMap((actions, seat) => actions.map((action) => ({ seat, action })));
      if (moves.length === 0) return undefined;
      const first = rules.actors(state).length > 1 ? rates.together : rates.alone;
      return dice.chance(isNew(state, moves) ? first : rates.again, 1000) ? dice.pick(moves) : undefined;
    },
    seat(state) {
      const actors = rules.actors(state);
      return order === 'any' ? dice.pick(actors) : actors.at(order === 'lowest' ? 0 : -1);
    },
  };
}
