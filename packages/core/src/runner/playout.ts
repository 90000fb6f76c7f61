// A playout is a game that policies play to its end, as in simulation and tree search. It is built for speed, so it
// changes plain copies of the state and keeps no events.

import type { Outcome } from '../game/definition.js';
import type { Policy, PolicyContext } from '../game/game.js';
import type { Emit } from '../game/rules.js';
import { parseAction } from '../game/step.js';
import { copy } from '../json/copy.js';
import type { Dice } from '../random/dice.js';
import { lastMatch } from './compiled/take.js';
import { randomPolicy, requireActions, validateChoice } from './policies.js';
import { mayReadActions, type RecordedAction, withHiddenHistory, withLazyActions } from './policy-context.js';
import type { Runner } from './runner.js';

/** The progress of the game that a `Playout` is playing. */
interface InPlay {
  /** The current state. The playout goes on to change or reuse it, so no other code may keep a reference to it. */
  state: unknown;
  /** The number of the step that is being played, counting from 1. Between steps, it is the number of the last one. */
  steps: number;
  /** The seat whose policy is choosing an action. */
  seat: number;
}

const inPlay = (state: unknown): InPlay => ({ state, steps: 0, seat: 0 });

/** A playout caches up to this many actions that have passed the schema, since parsing one costs more than a step. */
const MAX_CACHED_ACTIONS = 16;

/** Plays games one after another, asking each seat's policy for its actions. */
export class Playout {
  /**
   * The game in progress. Each game gets a new object, because V8 writes to a young object faster than to an old one.
   */
  current: InPlay = inPlay(undefined);
  /** If this array is set, a copy of each action that is played is appended to it. */
  played: unknown[] | undefined = undefined;
  /** The action of each step of the current game, for `LazyHistory`. Later entries are left over from earlier games. */
  readonly notes: RecordedAction[] = [];
  /** The function that policies receive as `context.history`. */
  history: PolicyContext['history'] = undefined;
  /**
   * Whether `history` is left out when a policy copies its context. `allowingClones` explains why and sets this flag.
   */
  hidesHistory = false;

  private readonly config: unknown;
  /** For each seat, whether its policy might read `context.actions`, and so needs a copy of them. */
  private readonly needsActions: readonly boolean[];
  /** Actions that have passed the schema, and beside each the entry that `notes` gets when it is played. */
  private readonly validActions: unknown[] = [];
  private readonly validNotes: RecordedAction[] = [];

  constructor(
    readonly runner: Runner,
    readonly policies: readonly Policy[],
    readonly dice: Dice,
    readonly policyDice: Dice,
  ) {
    this.config = runner.config;
    this.needsActions = policies.map(mayReadActions);
  }

  /** Starts a game from a copy of a state. */
  begin(state: unknown): void {
    this.current = inPlay(this.runner.copy.run(state));
  }

  /** Plays until the game ends or has had `maxSteps` steps. Returns the outcome, or `null` if the game was cut off. */
  playOn(maxSteps: number): Outcome | null {
    return this.runner.playOn.run(this, maxSteps);
  }

  /** Plays `given`, which must be legal. If no action is given, it plays the one that the seat's policy chooses. */
  step(given?: unknown, seat = this.runner.actor(this.current.state), emit?: Emit): void {
    const { runner, current } = this;
    const { state } = current;
    current.steps++;
    const next = runner.copy.run(state);
    const action = given === undefined ? this.ask(state, next, seat) : this.recordAction(given);
    this.played?.push(runner.copyAction.run(action));
    runner.apply(next, action, this.dice, seat, emit);
    current.state = next;
  }

  /**
   * Asks a seat's policy for an action, checks that the action is legal, and returns a copy. The policy's view is made
   * from `shown`, which the caller must not use again, so a policy that writes to its view changes nothing. `state` is
   * an equal state that no policy sees.
   */
  ask(shown: unknown, state: unknown, seat: number, history = this.history): unknown {
    const { runner, current } = this;
    const policy = this.policies[seat]!;
    let listed = runner.refuses && policy !== randomPolicy ? undefined : requireActions(runner, state, seat);
    if (policy === randomPolicy) {
      const index = this.policyDice.int(0, listed!.length - 1, 'random action');
      if (this.history) this.notes[current.steps - 1] = index;
      return runner.copyAction.run(listed![index]);
    }
    this.history = history;
    const view = runner.view(shown, seat);
    if (listed || !this.needsActions[seat])
      return this.accept(state, seat, policy(view, this.contextFor(listed ?? [], seat)), listed);

    current.seat = seat;
    let choosingIn = state;
    const context = withLazyActions({ dice: this.policyDice, config: this.config, seat, history }, () =>
      runner.copyActions.run((listed = requireActions(runner, choosingIn, seat))),
    );
    const chosen = policy(view, this.hidesHistory ? withHiddenHistory(context) : context);
    // The next step changes `state`, so a context that the policy has kept must list its actions from the other copy.
    choosingIn = shown;
    return this.accept(state, seat, chosen, listed);
  }

  /** Makes a new context for one call of a policy, which may keep, change or freeze it. */
  contextFor(listed: readonly unknown[], seat: number): PolicyContext {
    const { runner, policyDice, config, history } = this;
    this.current.seat = seat;
    const actions = this.needsActions[seat] ? runner.copyActions.run(listed) : listed;
    const context = { actions, dice: policyDice, config, seat, history };
    return this.hidesHistory ? withHiddenHistory(context) : context;
  }

  /**
   * Returns a copy of the action that a policy chose, or throws if it is illegal. If `listed` is not given, the game's
   * `refuse` rule is asked first, and the actions are listed only as a last resort.
   */
  accept(state: unknown, seat: number, chosen: unknown, listed: readonly unknown[] | undefined): unknown {
    const { runner, validActions } = this;
    if (!listed) {
      const known = runner.takeAction.run(validActions, chosen);
      if (known === undefined) {
        const parsed = parseAction(runner, chosen);
        if (parsed.ok && runner.refusal(state, parsed.value, seat) === undefined) {
          if (validActions.length < MAX_CACHED_ACTIONS && runner.takeAction.run([parsed.value], chosen) !== undefined) {
            validActions.push(parsed.value);
            this.validNotes.push({ action: parsed.value });
          }
          return this.recordAction(parsed.value);
        }
      } else {
        // `known` is already a copy, and the cached action never changes, so neither needs to be copied again.
        this.notes[this.current.steps - 1] = this.validNotes[lastMatch.index]!;
        if (runner.refusal(state, known, seat) === undefined) return known;
      }
      if (runner.takeAction.run(runner.anytime(state, seat), chosen) !== undefined)
        return this.recordAction(copy(chosen));
      listed = requireActions(runner, state, seat);
    }
    const taken = runner.takeAction.run(listed, chosen);
    if (taken === undefined) return this.recordAction(validateChoice(runner, state, seat, chosen));
    if (this.history) this.notes[this.current.steps - 1] = lastMatch.index;
    return taken;
  }

  /** Records an action for `LazyHistory`, and returns a copy that the game's `apply` rule may change. */
  private recordAction(action: unknown): unknown {
    if (this.history) this.notes[this.current.steps - 1] = { action: this.runner.copyAction.run(action) };
    return this.runner.copyAction.run(action);
  }
}

/**
 * Returns the scores for a game that is cut off in this state: what the `earned` rule gives each seat, clamped to the
 * score range. Returns `undefined` if the game has no `earned` rule.
 */
export function earnedScores({ earned, scoreRange: [min, max] }: Runner, state: unknown): number[] | undefined {
  return earned?.(state).map((score) => Math.max(min, Math.min(max, score)));
}
