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
import { type Extreme, extreme, MAX_UNFAIR_DRAWS, nameOf } from './tape.js';
import { anytimeOf, type Director, historyOf, kindOf, type Move, type Trial } from './trial.js';

/**
 * Makes up one game from a seed. Each game has a temper of its own (swarm testing): how often its dice are extreme,
 * which way each draw leans, and which kinds of action it favours. Uniform play would rarely attack ten times running.
 */
export function improvise(
  runner: Runner,
  seed: number,
  maxSteps: number,
  policies: readonly Policy[] | undefined,
): Director {
  const stream = openRng(createRng(seed));
  const fair = rollingWith(stream);
  const dice = createDice(fair);
  const extremePercent = dice.pick([0, 0, 25, 60, 95]);
  const steadyPercent = dice.pick([50, 100]);
  const leaning = settled((): Extreme => dice.pick(['low', 'high']));
  const favour = dice.chance(1, 3) ? () => 1 : settled(() => dice.pick([1, 10, 100]));

  const order = turnOrder(runner, dice);
  const playout = policies && new Playout(runner, policies, dice, dice);

  function source(): Source {
    let unfair = 0;
    return (call) => {
      if (unfair === MAX_UNFAIR_DRAWS || !dice.chance(extremePercent, 100)) return fair(call);
      unfair++;
      return extreme(call, dice.chance(steadyPercent, 100) ? leaning(nameOf(call)) : dice.pick(['low', 'high']));
    };
  }

  function act(state: unknown, sofar: Trial, seat = runner.actor(state)): unknown {
    if (playout)
      return allowingClones(playout, () => playout.ask(copy(state), state, seat, () => historyOf(runner, sofar, seat)));
    const actions = requireActions(runner, state, seat);
    const kinds = actions.map(kindOf);
    // A kind is as likely as its favour, however many actions it has: one "call" is not drowned by a hundred bids.
    const distinct = [...new Set(kinds)];
    const kind = distinct[dice.weighted(distinct.map(favour))];
    const ofKind = actions.filter((_, index) => kinds[index] === kind);
    return ofKind[dice.weighted(ofKind.map((action) => (ofKind.length > 8 ? 1 : favour(JSON.stringify(action)))))];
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

/** A choice that is made once for each name, and then kept. */
function settled<Value>(decide: () => Value): (name: string) => Value {
  const decided = new Map<string, Value>();
  return (name) => {
    if (!decided.has(name)) decided.set(name, decide());
    return decided.get(name)!;
  };
}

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
