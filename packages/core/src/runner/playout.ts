import type { Outcome } from '../game/definition.js';
import type { Policy, PolicyContext } from '../game/game.js';
import { parseAction } from '../game/step.js';
import { copy } from '../json/copy.js';
import type { Dice } from '../random/dice.js';
import { found } from './compiled/take.js';
import { admitChoice, randomPolicy, requireActions } from './policies.js';
import { mayReadActions, type Note, withHiddenHistory, withLazyActions } from './policy-context.js';
import type { Runner } from './runner.js';

/** One game of a playout. */
export interface InPlay {
  /** The playout's own: nothing else may keep it. */
  state: unknown;
  /** The number of the step that is being played, or else of the last. */
  steps: number;
  /** The seat that is choosing. */
  seat: number;
}

const inPlay = (state: unknown): InPlay => ({ state, steps: 0, seat: 0 });

/** So many actions that have passed the schema are remembered, since parsing costs more than a step. */
const REMEMBERED = 16;

/** Games that policies play, one after another. */
export class Playout {
  /** Made anew for each game: V8 writes to a young object faster than to one that has lasted. */
  current: InPlay = inPlay(undefined);
  /** If set, each action is added to it. */
  played: unknown[] | undefined = undefined;
  /** For each step of this game. Past its last, they are left over from others. */
  readonly notes: Note[] = [];
  /** What policies get as their `history`. */
  history: PolicyContext['history'] = undefined;
  /** Whether copies of a context leave out its `history`: see `allowingClones`. */
  hidesHistory = false;

  private readonly config: unknown;
  /** For each seat, whether its policy might read `context.actions`, and so needs a copy of them. */
  private readonly needsActions: readonly boolean[];
  private readonly valid: unknown[] = [];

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
    // Play goes on in `state`, so a context that the policy has kept must list its actions from the other copy.
    choosingIn = shown;
    return this.accept(state, seat, chosen, listed);
  }

  /** A context that is the policy's own, to keep, change or freeze. */
  contextFor(listed: readonly unknown[], seat: number): PolicyContext {
    const { runner, policyDice, config, history } = this;
    this.current.seat = seat;
    const actions = this.needsActions[seat] ? runner.copyActions.run(listed) : listed;
    const context = { actions, dice: policyDice, config, seat, history };
    return this.hidesHistory ? withHiddenHistory(context) : context;
  }

  /** A copy of what a policy chose, which must be legal. The actions are listed only if they have been, or as a last resort. */
  accept(state: unknown, seat: number, chosen: unknown, listed: readonly unknown[] | undefined): unknown {
    const { runner, valid } = this;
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
      listed = requireActions(runner, state, seat);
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

/** The scores of a game that is cut off in this state: what each seat has earned, within the range, if the game says. */
export function earnedScores({ earned, scoreRange: [min, max] }: Runner, state: unknown): number[] | undefined {
  return earned?.(state).map((score) => Math.max(min, Math.min(max, score)));
}
