// Generates random games by swarm testing (Groce, Zhang, Eide, Chen and Regehr, 2012). Each game has its own random
// biases: how often its draws are extreme, in which direction, and which kinds of action it prefers. Biased games reach
// states that uniform play rarely does, such as the one after ten attacks in a row.

import type { Policy } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { copy } from '../json/copy.js';
import { rollingWith, type Source } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { createRng, openRng } from '../random/rng.js';
import { Playout } from '../runner/playout.js';
import { requireActions } from '../runner/policies.js';
import { allowingClones } from '../runner/policy-context.js';
import type { Runner } from '../runner/runner.js';
import { type Extreme, extreme, MAX_UNFAIR_DRAWS, nameOf } from './recording.js';
import { anytimeOf, historyOf, kindOf, type Move, type MoveSource, type Trace } from './trace.js';

/** Chooses the moves and draws of one game, from a seed. If `policies` are given, they choose the actors' actions. */
export function generatePlaythrough(
  runner: Runner,
  seed: number,
  maxSteps: number,
  policies: readonly Policy[] | undefined,
): MoveSource {
  const stream = openRng(createRng(seed));
  const fair = rollingWith(stream);
  const dice = createDice(fair);
  const extremePercent = dice.pick([0, 0, 25, 60, 95]);
  const steadyPercent = dice.pick([50, 100]);
  const directionOf = oncePerName((): Extreme => dice.pick(['low', 'high']));
  const weightOf = dice.chance(1, 3) ? () => 1 : oncePerName(() => dice.pick([1, 10, 100]));

  const order = turnOrder(runner, dice);
  const playout = policies && new Playout(runner, policies, dice, dice);

  function source(): Source {
    let unfair = 0;
    return (call) => {
      if (unfair === MAX_UNFAIR_DRAWS || !dice.chance(extremePercent, 100)) return fair(call);
      unfair++;
      return extreme(call, dice.chance(steadyPercent, 100) ? directionOf(nameOf(call)) : dice.pick(['low', 'high']));
    };
  }

  function act(state: unknown, sofar: Trace, seat = runner.actor(state)): unknown {
    if (playout)
      return allowingClones(playout, () => playout.ask(copy(state), state, seat, () => historyOf(runner, sofar, seat)));
    const actions = requireActions(runner, state, seat);
    const kinds = actions.map(kindOf);
    // The kind of action is chosen first, so that a single "call" is not outweighed by a hundred different bids.
    const distinct = [...new Set(kinds)];
    const kind = distinct[dice.weighted(distinct.map(weightOf))];
    const ofKind = actions.filter((_, index) => kinds[index] === kind);
    return ofKind[dice.weighted(ofKind.map((action) => (ofKind.length > 8 ? 1 : weightOf(JSON.stringify(action)))))];
  }

  return {
    setup: source(),
    next(state, sofar) {
      if (sofar.steps.length >= maxSteps) return undefined;
      const actor = order.seat(state);
      const { seat, action } = order.interruption(state) ?? { seat: actor, action: act(state, sofar, actor) };
      return { seat, action, source: source() };
    },
  };
}

/** Returns a function that calls `decide` once for each name, and gives that same value for the name from then on. */
function oncePerName<Value>(decide: () => Value): (name: string) => Value {
  const decided = new Map<string, Value>();
  return (name) => {
    if (!decided.has(name)) decided.set(name, decide());
    return decided.get(name)!;
  };
}

/**
 * The chances in 1,000 that a step is an `anytime` action, such as resigning. `alone` and `together` apply when a game
 * first meets a situation, with one actor or with several. `again` applies when the situation recurs.
 */
interface Rates {
  readonly alone: number;
  readonly together: number;
  readonly again: number;
}

/**
 * Each generated game uses one of these rates. An `anytime` action such as resigning ends the game early, so most games
 * play none (`null`), and most of the others save them for situations that are new.
 */
const RATES: readonly (Rates | null)[] = [
  null,
  { alone: 60, together: 400, again: 3 },
  { alone: 200, together: 200, again: 200 },
];
const RATE_WEIGHTS = [6, 3, 1];

/** Chooses which seat moves next in one generated game. */
interface TurnOrder {
  /** Occasionally returns an `anytime` action of some seat, to be played instead of an actor's move. */
  interruption(state: unknown): Move | undefined;
  /** Picks one of the seats that may act. Returns `undefined` if the game has neither `actors` nor `anytime`. */
  seat(state: unknown): number | undefined;
}

/**
 * Picks how one game orders the seats that may act at once: lowest first, highest first or at random. Keeping one order
 * for a whole game makes long runs in that order common.
 */
export function turnOrder(rules: Rules, dice: Dice): TurnOrder {
  if (!rules.namesSeats) return { interruption: () => undefined, seat: () => undefined };
  const order = dice.pick(['lowest', 'highest', 'any', 'any']);
  const rates = RATES[dice.weighted(RATE_WEIGHTS)];
  const met = new Set<string>();

  /** Whether this combination of the number of actors and the kinds of action on offer is new in this game. */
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
