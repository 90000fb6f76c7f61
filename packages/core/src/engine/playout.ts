import { copy } from '../json/copy.js';
import type { Dice } from '../random/dice.js';
import { found } from './compiled/take.js';
import type { Outcome } from './definition.js';
import type { Policy, PolicyContext } from './game.js';
import { admitChoice, someActions } from './policies.js';
import { type Lender, lazyContext, type OwnContext } from './policy-context.js';
import { randomPolicy } from './random-policy.js';
import type { Runner } from './runner.js';
import type { Note } from './shadow.js';
import { parseAction } from './step.js';

/** One game of a playout. */
export interface InPlay {
  /** The playout's own: nothing else may keep it. */
  state: unknown;
  /** The number of the step that is being played, or else of the last. */
  steps: number;
  /** The seat that is choosing, the state that it chooses in, its actions once they are listed, and its copy of them. */
  seat: number;
  choosingIn: unknown;
  listed: readonly unknown[] | undefined;
  lent: readonly unknown[] | undefined;
}

const inPlay = (state: unknown): InPlay => ({
  state,
  steps: 0,
  seat: 0,
  choosingIn: undefined,
  listed: undefined,
  lent: undefined,
});

/** So many actions that have passed the schema are remembered, since parsing costs more than a step. */
const REMEMBERED = 16;

/** Games that policies play, one after another. All their calls share one context. */
export class Playout implements Lender {
  /** Made anew for each game: V8 writes to a young object faster than to one that has lasted. */
  current: InPlay = inPlay(undefined);
  /** If set, each action is added to it. */
  played: unknown[] | undefined = undefined;
  /** For each step of this game. Past its last, they are left over from others. */
  readonly notes: Note[] = [];
  /** What policies get as their `history`. */
  history: PolicyContext['history'] = undefined;

  private readonly config: unknown;
  private readonly context: OwnContext;
  private readonly valid: unknown[] = [];

  constructor(
    readonly runner: Runner,
    readonly policies: readonly Policy[],
    readonly dice: Dice,
    readonly policyDice: Dice,
  ) {
    this.config = runner.config;
    this.context = lazyContext(this, policyDice, runner.config);
  }

  lend(): readonly unknown[] {
    const { runner, current } = this;
    return (current.lent ??= runner.copyActions.run(
      (current.listed ??= someActions(runner, current.choosingIn, current.seat)),
    ));
  }

  keep(actions: readonly unknown[]): void {
    this.current.lent = actions;
  }

  /** Starts a game from a copy of a state. */
  begin(state: unknown): void {
    this.current = inPlay(this.runner.copy.run(state));
  }

  /** Plays until the game ends or has had `maxSteps`. */
  playOn(maxSteps: number): Outcome | null {
    return this.runner.playOn.run(this, maxSteps);
  }

  /** Plays a legal action, or else the one that the actor's policy chooses. */
  step(given?: unknown, seat = this.runner.actor(this.current.state)): void {
    const { runner, current } = this;
    const { state } = current;
    current.steps++;
    const next = runner.copy.run(state);
    const action = given === undefined ? this.ask(state, next, seat) : this.noted(given);
    this.played?.push(runner.copyAction.run(action));
    runner.apply(next, action, this.dice, seat);
    current.state = next;
  }

  /**
   * A policy's legal action, as the caller's own. The view is made from `shown`, which the caller has no more use for, so
   * that a policy that writes to it changes nothing. `state` is an equal state that no policy sees.
   */
  ask(shown: unknown, state: unknown, seat: number, history = this.history): unknown {
    const { runner, current } = this;
    const policy = this.policies[seat]!;
    const listed = runner.refuses && policy !== randomPolicy ? undefined : someActions(runner, state, seat);
    if (policy === randomPolicy) {
      const index = this.policyDice.int(0, listed!.length - 1, 'random action');
      if (this.history) this.notes[current.steps - 1] = index;
      return runner.copyAction.run(listed![index]);
    }
    this.history = history;
    current.choosingIn = state;
    return this.accept(state, seat, policy(runner.view(shown, seat), this.contextFor(listed, seat)));
  }

  /** The context, with whatever the last policy did to it undone. With no list, `current.choosingIn` must be set. */
  contextFor(listed: readonly unknown[] | undefined, seat: number): PolicyContext {
    const { context, current } = this;
    current.listed = listed;
    current.lent = undefined;
    if (context.dice !== this.policyDice) context.dice = this.policyDice;
    if (context.config !== this.config) context.config = this.config;
    if (context.history !== this.history) context.history = this.history;
    context.seat = current.seat = seat;
    return context;
  }

  /** A copy of what a policy chose, which must be legal. The actions are listed only if they have been, or as a last resort. */
  accept(state: unknown, seat: number, chosen: unknown): unknown {
    const { runner, valid } = this;
    let { listed } = this.current;
    if (!listed) {
      const known = runner.takeAction.run(valid, chosen);
      const parsed = known === undefined ? parseAction(runner, chosen) : ({ ok: true, value: known } as const);
      if (parsed.ok && runner.refusal(state, parsed.value, seat) === undefined) {
        const isNew =
          known === undefined &&
          valid.length < REMEMBERED &&
          runner.takeAction.run([parsed.value], chosen) !== undefined;
        if (isNew) valid.push(parsed.value);
        return this.noted(parsed.value);
      }
      if (runner.takeAction.run(runner.anytime(state, seat), chosen) !== undefined) return this.noted(copy(chosen));
      listed = someActions(runner, state, seat);
    }
    const taken = runner.takeAction.run(listed, chosen);
    if (taken === undefined) return this.noted(admitChoice(runner, state, seat, chosen));
    if (this.history) this.notes[this.current.steps - 1] = found.index;
    return taken;
  }

  /** Notes an action, and gives a copy for `apply`. */
  private noted(action: unknown): unknown {
    if (this.history) this.notes[this.current.steps - 1] = { action: this.runner.copyAction.run(action) };
    return this.runner.copyAction.run(action);
  }
}
