import type { Dice } from '../random/dice.js';
import type { Outcome } from './definition.js';
import type { Policy, PolicyContext } from './game.js';
import { admitChoice, someActions } from './policies.js';
import { randomPolicy } from './random-policy.js';
import type { Runner } from './runner.js';

/** One game of a playout. */
export interface InPlay {
  /** The playout's own: nothing else may keep it. */
  state: unknown;
  /** The number of the step that is being played, or else of the last. */
  steps: number;
  /** The actions that the policy is choosing among, and its copy of them once it has asked. */
  listed: readonly unknown[] | undefined;
  lent: readonly unknown[] | undefined;
}

const inPlay = (state: unknown): InPlay => ({ state, steps: 0, listed: undefined, lent: undefined });

const OWNER = Symbol('playout');

/** One getter for all contexts: V8 keeps an object that has a getter of its own as a slow dictionary. */
const ACTIONS: PropertyDescriptor & ThisType<{ [OWNER]: Playout }> = {
  get() {
    return this[OWNER].lend();
  },
  set(actions: readonly unknown[]) {
    this[OWNER].current.lent = actions;
  },
  enumerable: true,
};

/** Games that policies play, one after another. All their calls share one context, whose actions are copied only if read. */
export class Playout {
  /** Made anew for each game: V8 writes to a young object faster than to one that has lasted. */
  current: InPlay = inPlay(undefined);
  /** If set, each action is added to it. */
  played: unknown[] | undefined = undefined;

  private readonly config: unknown;
  private readonly context: { -readonly [Key in keyof PolicyContext]: PolicyContext[Key] };

  constructor(
    readonly runner: Runner,
    readonly policies: readonly Policy[],
    readonly dice: Dice,
    readonly policyDice: Dice,
  ) {
    this.config = runner.config;
    const context = { dice: policyDice, config: runner.config, seat: 0 };
    this.context = Object.defineProperties(context, { [OWNER]: { value: this }, actions: ACTIONS }) as PolicyContext;
  }

  /** The policy's own copy of the actions. */
  lend(): readonly unknown[] {
    return (this.current.lent ??= this.runner.copyActions.run(this.current.listed!));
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
  step(given?: unknown): void {
    const { runner, current } = this;
    const { state } = current;
    current.steps++;
    const next = runner.copy.run(state);
    const seat = runner.actor(state);
    const action = given === undefined ? this.ask(state, next, seat) : runner.copyAction.run(given);
    this.played?.push(runner.copyAction.run(action));
    runner.apply(next, action, this.dice, seat);
    current.state = next;
  }

  /**
   * A policy's legal action, as the caller's own. The view is made from `shown`, which the caller has no more use for, so that a policy that
   * writes to it changes nothing. `state` is an equal state that no policy sees.
   */
  ask(shown: unknown, state: unknown, seat: number): unknown {
    const { runner } = this;
    const actions = someActions(runner, state, seat);
    const policy = this.policies[seat]!;
    if (policy === randomPolicy) return runner.copyAction.run(this.policyDice.pick(actions, 'random action'));
    const action = policy(runner.view(shown, seat), this.contextFor(actions, seat));
    const taken = runner.takeAction.run(actions, action);
    return taken === undefined ? admitChoice(runner, state, seat, action) : taken;
  }

  /** The context, with whatever the last policy did to it undone. */
  contextFor(actions: readonly unknown[], seat: number): PolicyContext {
    const { context } = this;
    this.current.listed = actions;
    this.current.lent = undefined;
    if (context.dice !== this.policyDice) context.dice = this.policyDice;
    if (context.config !== this.config) context.config = this.config;
    context.seat = seat;
    return context;
  }
}
