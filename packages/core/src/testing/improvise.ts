import type { Policy } from '../engine/game.js';
import { Playout } from '../engine/playout.js';
import { someActions } from '../engine/policies.js';
import { allowingClones } from '../engine/policy-context.js';
import type { Runner } from '../engine/runner.js';
import { copy } from '../json/copy.js';
import { rollingWith, type Source } from '../random/call.js';
import { createDice } from '../random/dice.js';
import { createRng, openRng } from '../random/rng.js';
import { kindOf } from './moves.js';
import { type Extreme, extreme, MAX_UNFAIR_DRAWS, nameOf } from './tape.js';
import { type Director, historyOf, type Trial } from './trial.js';
import { turnOrder } from './turn-order.js';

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
    const actions = someActions(runner, state, seat);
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
