// Enumerates every way that the setup or an action can turn out, for building a game tree.

import type { WholeStep } from '../../game/rules.js';
import { show } from '../../json/show.js';
import { type Branches, createBranches } from '../../random/branches.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import type { Codec } from '../../runner/codec.js';
import { compileCopy } from '../../runner/compiled/copy.js';
import { type Runner, successor } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/** One way that the setup or an action can turn out. It shares its state and events with no other branch. */
export interface Branch extends Pick<WholeStep, 'events' | 'state'> {
  chance: number;
  readonly draws: readonly Draw[];
}

/** The last step of a history, linked to the steps before it, so that a message can say how the history came about. */
export interface Trail extends Pick<WholeStep, 'step' | 'seat' | 'action'> {
  readonly parent: Trail | undefined;
  readonly draws: readonly Draw[];
}

/**
 * The advice for a reroll loop. The other exact tools advise making each reroll a step, but a tree cannot have a cycle.
 */
const END_REROLLS =
  'A game tree needs play to end: draw only the result that ends the loop, as with weighted, or cap the rerolls.';

/** Runs the setup or an action once for each outcome of its dice, and collects the states and events. */
export class Expander {
  private readonly branches: Branches = createBranches(undefined, END_REROLLS);
  private readonly codec: Codec;
  private readonly copyEvent = compileCopy();

  constructor(private readonly runner: Runner) {
    this.codec = runner.createCodec();
  }

  /** The description of the first shuffle that the rules drew, or undefined if they have drawn none. */
  get shuffled(): Branches['shuffled'] {
    return this.branches.shuffled;
  }

  starts(): Branch[] {
    const { runner } = this;
    return this.expand((dice, emit) => runner.copy.run(runner.start(dice, emit)));
  }

  after(state: unknown, action: unknown, seat: number): Branch[] {
    const { runner } = this;
    return this.expand((dice, emit) => successor(runner, state, action, dice, seat, emit));
  }

  /** Enumerates the branches of `run`, and merges those with equal states and events, such as orders of equal cards. */
  private expand(run: (dice: Dice, emit: (event: unknown) => undefined) => unknown): Branch[] {
    const { branches } = this;
    const found: Branch[] = [];
    let seen: TreeSet | undefined;
    branches.forEach(() => {
      const events: unknown[] = [];
      const state = run(branches.dice, (event) => void events.push(this.copyEvent.run(event)));
      const chance = branches.probability();
      const same = chance < 1 ? found[(seen ??= new TreeSet(this.codec)).intern([state, events])] : undefined;
      if (same) same.chance += chance;
      else found.push({ state, events, chance, draws: chance < 1 ? branches.draws() : NO_DRAWS });
    });
    return found;
  }
}

const NO_DRAWS: readonly Draw[] = [];

/** Describes a history in words, with each step's seat, action and draws. */
export function showTrail(trail: Trail): string {
  const steps: string[] = [];
  for (let at: Trail | undefined = trail; at; at = at.parent) {
    const what = at.seat === null ? 'setup' : `seat ${at.seat} plays ${show(at.action)}`;
    steps.unshift(at.draws.length > 0 ? `${what}, drawing ${show(at.draws)}` : what);
  }
  return steps.join('; ');
}
