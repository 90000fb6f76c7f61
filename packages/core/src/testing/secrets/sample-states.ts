import { runOnDraft, runSetup } from '../../engine/draft-runner.js';
import type { Rules } from '../../engine/rules.js';
import { rollingWith } from '../../random/call.js';
import { createDice } from '../../random/dice.js';
import { createRng, openRng } from '../../random/rng.js';
import { taping } from '../tape.js';
import { attempt } from '../violation.js';

const GAMES = 24;
const MAX_STEPS = 40;

const samples = new WeakMap<Rules, unknown[]>();

/** Unfinished states from a few random games, the same ones every time. */
export function sampleStates(rules: Rules): readonly unknown[] {
  const states = samples.get(rules) ?? [];
  if (samples.has(rules)) return states;
  samples.set(rules, states);
  const stream = openRng(createRng(0));
  for (let game = 0; game < GAMES; game++) {
    const dice = createDice(taping(rollingWith(stream), []));
    attempt(() => {
      let { state } = runSetup(rules, dice);
      for (let step = 0; step < MAX_STEPS && !rules.outcome(state); step++) {
        const seat = rules.namesSeats ? dice.pick(rules.actors(state)) : undefined;
        const action = dice.pick(rules.actions(state, seat));
        states.push(state);
        ({ state } = runOnDraft(rules, state, action, dice, seat));
      }
    });
  }
  return states;
}
