// Simulation, search and the solvers run a game through a runner. Where `step` validates each move and returns a frozen
// state, a runner trusts the move and changes a plain copy of the state, which is much faster.

import { RollstepError } from '../api/errors.js';
import type { Definition } from '../game/definition.js';
import { bindRules, type Emit, type Rules, rulesOf } from '../game/rules.js';
import { parseState } from '../game/step.js';
import { copy } from '../json/copy.js';
import type { Branches } from '../random/branches.js';
import type { Dice } from '../random/dice.js';
import type { Codec } from './codec.js';
import { CompiledCodec } from './compiled/codec.js';
import { compileCopy } from './compiled/copy.js';
import { compilePlayOn, type playOn } from './compiled/playout.js';
import type { Replaceable } from './compiled/shapes.js';
import { compileTake, type takeEqual } from './compiled/take.js';

/**
 * The operations on JSON trees that a runner compiles for a game. Compiled and generic versions give identical results.
 */
interface CompiledOperations {
  /** Makes a mutable copy of a state, in which no object appears twice. */
  readonly copy: Replaceable<<Tree>(state: Tree) => Tree>;
  /** Makes a mutable copy of an action. */
  readonly copyAction: Replaceable<<Tree>(action: Tree) => Tree>;
  /** Makes a mutable copy of a list of actions. */
  readonly copyActions: Replaceable<<Tree>(actions: Tree) => Tree>;
  /** Returns a copy of the listed action that equals a given action, or `undefined` if none does. */
  readonly takeAction: Replaceable<typeof takeEqual>;
  /** Runs the loop behind `Playout.playOn`, in which policies play a game to its end. */
  readonly playOn: Replaceable<typeof playOn>;
  /** Creates a codec, which encodes trees as 32-bit words and decodes them. */
  createCodec(): Codec;
}

/** A game's rules, which change states in place, together with fast ways to copy and encode those states. */
export interface Runner extends Rules, CompiledOperations {}

/**
 * Creates operations that compile themselves for the data that they meet. They stay generic if code generation is
 * forbidden.
 */
export function compileOperations(definition: Definition): CompiledOperations {
  return {
    copy: compileCopy(),
    copyAction: compileCopy(),
    copyActions: compileCopy(),
    takeAction: compileTake(),
    playOn: compilePlayOn(definition),
    createCodec: () => new CompiledCodec(),
  };
}

const operationsByDefinition = new WeakMap<Definition, CompiledOperations>();

/** Returns a runner for a game, under `config` if one is given. All the configs of a game share its compiled code. */
export function runnerOf(game: unknown, config?: unknown): Runner {
  const { definition, config: own, settings } = rulesOf(game);
  return bindRunner(definition, config ?? own, config ?? settings);
}

function bindRunner(definition: Definition, config: unknown, settings: unknown): Runner {
  if (!operationsByDefinition.has(definition)) operationsByDefinition.set(definition, compileOperations(definition));
  // The rules are bound again, since the game may come from another version of the library.
  // In Node 20 a spread would give each runner its own hidden class, which defeats V8's optimisations.
  return Object.assign(bindRules(definition, config, settings), operationsByDefinition.get(definition)!);
}

/**
 * Returns the runner for playing whole games forwards. For a script, its states are running generators, so a step costs
 * the same however long the run is. Such a state cannot be copied: `copy` only makes one from JSON, and
 * `runner.script.fromLive` turns it back into JSON. For any other game, this is the runner itself.
 */
export function playoutRunnerOf(runner: Runner): Runner {
  const { script } = runner;
  if (!script) return runner;
  const live = bindRunner(script.live, runner.config, runner.settings);
  const { start } = live;
  return Object.assign(live, {
    copy: { run: script.toLive },
    start: (dice: Dice, emit?: Emit, from?: unknown) =>
      from === undefined ? start(dice, emit) : script.toLive(runner.start(dice, emit, from)),
  });
}

/** Plays a legal action on a copy of the state, and returns that copy. */
export function successor(
  runner: Runner,
  state: unknown,
  action: unknown,
  dice: Dice,
  seat: number,
  emit?: Emit,
): unknown {
  const next = runner.copy.run(state);
  runner.apply(next, runner.copyAction.run(action), dice, seat, emit);
  return next;
}

/**
 * Calls `visit` with the next state for each outcome of an action's dice. During the call, `branches` describes that
 * outcome.
 */
export function forEachSuccessor(
  runner: Runner,
  branches: Branches,
  state: unknown,
  action: unknown,
  visit: (next: unknown) => void,
  seat: number = runner.actor(state),
): void {
  branches.forEach(() => visit(successor(runner, state, action, branches.dice, seat)));
}

/**
 * Returns a copy of a state that a caller passed as the argument `name`. Throws if the state does not fit the schema.
 */
export function checkedState(rules: Rules, name: string, state: unknown, isFrom = false): unknown {
  const parsed = parseState(rules, state, isFrom);
  if (parsed.ok) return copy(state);
  throw new RollstepError('invalid-argument', `${name} must be a state. ${parsed.error.message}`);
}

/** Checks and copies the starting state in the option `from`, or returns `undefined` if the option was left out. */
export function checkedStartState(rules: Rules, from: unknown): unknown {
  return from === undefined ? from : checkedState(rules, 'from', from, true);
}

/**
 * Lists every move that can be played in an unfinished state: each actor's actions, then each seat's `anytime` actions.
 */
export function everyMove(rules: Rules, state: unknown): [seat: number, action: unknown][] {
  const movesOf = (seats: readonly number[], list: Rules['anytime']): [number, unknown][] =>
    seats.flatMap((seat) => list(state, seat).map((action): [number, unknown] => [seat, action]));
  const inTurn = movesOf(rules.actors(state), rules.actions);
  return rules.namesSeats ? [...inTurn, ...movesOf([...Array(rules.seats).keys()], rules.anytime)] : inTurn;
}
