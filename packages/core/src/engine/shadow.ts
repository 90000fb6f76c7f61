import type { Dice } from '../random/dice.js';
import { type Ran, runOnDraft, runSetup } from './draft-runner.js';
import type { SeenMoment } from './game.js';
import type { Rules } from './rules.js';
import { viewStep, type WholeStep } from './view-step.js';

/** What a playout notes of a step: the action's place in the list, or else the action, which nothing may change. */
export type Note = number | { readonly action: unknown };

/**
 * A simulated game keeps no events and no old states. When a policy asks for its history, this plays the game again
 * beside it, from the same dice and the notes of its actions, and from then on keeps up.
 */
export class Shadow {
  private readonly steps: WholeStep[];
  private readonly seen: SeenMoment[][] = [];

  constructor(
    private readonly rules: Rules,
    private readonly dice: Dice,
    from: unknown,
  ) {
    const start: Ran = from === undefined ? runSetup(rules, dice) : { state: from, events: [] };
    this.steps = [{ step: 0, seat: null, action: null, ...start }];
  }

  /** What a seat has seen of the start and of the first `count` steps. */
  history(viewer: number, notes: readonly Note[], count: number): readonly SeenMoment[] {
    const { rules, steps } = this;
    while (steps.length <= count) {
      const { state, step } = steps.at(-1)!;
      const [seat, note] = [rules.actor(state), notes[step]!];
      const action = typeof note === 'number' ? rules.actions(state, seat)[note] : note.action;
      steps.push({ step: step + 1, seat, action, ...runOnDraft(rules, state, action, this.dice, seat) });
    }
    const seen = (this.seen[viewer] ??= []);
    while (seen.length <= count) seen.push(viewStep(rules, steps[seen.length]!, viewer));
    return Object.freeze([...seen]);
  }
}
