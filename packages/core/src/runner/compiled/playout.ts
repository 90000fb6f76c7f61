// The inner loop of a playout, in a generic version and in a version that is compiled for each game.

import type { Definition, Outcome } from '../../game/definition.js';
import { ignoreEvent } from '../../game/rules.js';
import { randomPolicy } from '../policies.js';
import { generate, type Replaceable } from './shapes.js';
import { lastMatch } from './take.js';

/** The members of a `Playout` that the generic loop needs. The compiled loop also uses the others. */
interface Stepping {
  readonly runner: { outcome(state: unknown): Outcome | null };
  readonly current: { readonly state: unknown; readonly steps: number };
  step(): void;
}

/** The generic loop behind `Playout.playOn`, which steps until the game ends or has had `maxSteps` steps. */
export function playOn(playout: Stepping, maxSteps: number): Outcome | null {
  for (;;) {
    const outcome = playout.runner.outcome(playout.current.state);
    if (outcome || playout.current.steps >= maxSteps) return outcome;
    playout.step();
  }
}

/** The generic loop plays this many games before the loop is compiled. */
const WARM_UP_GAMES = 4;

/**
 * Compiles `playOn` and `Playout.step` into one function for one game, so that V8 can inline the rules and avoid
 * allocating most of the objects that they make. If a rule returns a bad value, the compiled code calls the runner's
 * checked version of that rule, which throws the usual error.
 */
export function compilePlayOn(definition: Definition): Replaceable<typeof playOn> {
  let games = 0;
  const holder: Replaceable<typeof playOn> = {
    run(playout, maxSteps) {
      if (++games > WARM_UP_GAMES)
        holder.run =
          generate<typeof playOn>(sourceOf(definition), {
            rules: definition,
            randomPolicy,
            lastMatch,
            emit: ignoreEvent,
          }) ?? playOn;
      return playOn(playout, maxSteps);
    },
  };
  return holder;
}

function sourceOf({ actor, actors, hidden, refuse }: Definition): string {
  return `return (playout, maxSteps) => {
      const { runner, policies, dice, policyDice, played, current, notes } = playout;
      const { config, seats, copy, copyAction, takeAction } = runner;
      for (let { state } = current; ; ) {
        const outcome = rules.outcome(state, config);
        if (outcome !== null || current.steps >= maxSteps) {
          current.state = state;
          return runner.checkOutcome(outcome);
        }
        current.steps++;
        const next = copy.run(state);
        let seat = ${actor ? 'rules.actor(state, config)' : actors ? 'runner.actor(state)' : '0'};
        if (!(Number.isInteger(seat) && seat >= 0 && seat < seats)) seat = runner.actor(state);
        const policy = policies[seat];
        const lazy = ${refuse ? 'policy !== randomPolicy' : 'false'};
        const actions = lazy ? undefined : rules.actions(next, config, seat);
        let action;
        if (lazy || !Array.isArray(actions) || actions.length === 0) action = playout.ask(state, next, seat);
        else if (policy === randomPolicy) {
          action = copyAction.run(actions[(notes[current.steps - 1] = policyDice.int(0, actions.length - 1))]);
        } else {
          const chosen = policy(${hidden ? 'runner.view(state, seat)' : 'state'}, playout.contextFor(actions, seat));
          action = takeAction.run(actions, chosen);
          if (action === undefined) action = playout.accept(next, seat, chosen, actions);
          else notes[current.steps - 1] = lastMatch.index;
        }
        if (played) played.push(copyAction.run(action));
        const returned = rules.apply(next, action, { config, dice, emit, seat });
        if (returned !== undefined) runner.checkApplied(returned);
        state = next;
      }
    };`;
}
