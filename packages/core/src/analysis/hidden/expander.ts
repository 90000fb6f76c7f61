import type { WholeStep } from '../../game/rules.js';
import { show } from '../../json/show.js';
import { type Branches, createBranches } from '../../random/branches.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import type { Codec } from '../../runner/codec.js';
import { compileCopy } from '../../runner/compiled/copy.js';
import { type Runner, successor } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/** One way that the setup or an action can turn out. The state and events are its own. */
export interface Branch extends Pick<WholeStep, 'events' | 'state'> {
  chance: number;
  readonly draws: readonly Draw[];
}

/** How a history came about, for a message. */
export interface Trail extends Pick<WholeStep, 'step' | 'seat' | 'action'> {
  readonly parent: Trail | undefined;
  readonly draws: readonly Draw[];
}

/** A tree cannot have a cycle, so it is no mend here to make each reroll a step. */
const END_REROLLS =
  'A game tree needs play to end: draw only the result that ends the loop, as with weighted, or cap the rerolls.';

/** Runs the setup and actions once for each branch of their dice, with their events. */
export class Expander {
  private readonly branches: Branches = createBranches(undefined, END_REROLLS);
  private readonly codec: Codec;
  private readonly copyEvent = compileCopy();

  constructor(private readonly runner: Runner) {
    this.codec = runner.createCodec();
  }

  /** The first shuffle that was drawn, if any. */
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

  /** Branches that nothing can tell apart, such as orders of equal cards, are one. */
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

/** A history in words: each step's seat, action and draws. */
export function showTrail(trail: Trail): string {
  const steps: string[] = [];
  for (let at: Trail | undefined = trail; at; at = at.parent) {
    const what = at.seat === null ? 'setup' : `seat ${at.seat} plays ${show(at.action)}`;
    steps.unshift(at.draws.length > 0 ? `${what}, drawing ${show(at.draws)}` : what);
  }
  return steps.join('; ');
}
