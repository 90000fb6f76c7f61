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

/** How a runner handles trees. Every form gives the same answers, to the bit. */
export interface Form {
  /** A mutable copy of a state, in which no object stands twice. */
  readonly copy: Replaceable<<Tree>(state: Tree) => Tree>;
  /** The same for an action, and for a list of them. */
  readonly copyAction: Replaceable<<Tree>(action: Tree) => Tree>;
  readonly copyActions: Replaceable<<Tree>(actions: Tree) => Tree>;
  /** A copy of the listed action that equals this one, or nothing. */
  readonly takeAction: Replaceable<typeof takeEqual>;
  /** Lets policies play a game on, for `Playout`. */
  readonly playOn: Replaceable<typeof playOn>;
  /** Packs trees into words, and back. */
  createCodec(): Codec;
}

/** What every tool runs a game through: its rules, which work on states that the tool owns, and a form to copy and pack them. */
export interface Runner extends Rules, Form {}

/** A form that compiles code for the shapes that it meets. It stays generic where code generation is forbidden. */
export function compiledForm(definition: Definition): Form {
  return {
    copy: compileCopy(),
    copyAction: compileCopy(),
    copyActions: compileCopy(),
    takeAction: compileTake(),
    playOn: compilePlayOn(definition),
    createCodec: () => new CompiledCodec(),
  };
}

const forms = new WeakMap<Definition, Form>();

/** A game's runner, or that of its rules under another config. All the configs of one game share what is compiled. */
export function runnerOf(game: unknown, config?: unknown): Runner {
  const { definition, config: own, settings } = rulesOf(game);
  if (!forms.has(definition)) forms.set(definition, compiledForm(definition));
  // Bound afresh, since the game may come from another version of the library.
  // Not a spread, which in Node 20 gives each runner a hidden class of its own, and so undoes V8's optimising.
  return Object.assign(bindRules(definition, config ?? own, config ?? settings), forms.get(definition)!);
}

/** Plays a legal action on a copy of the state, and gives that copy. */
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

/** Runs an action once for each branch of its dice. While `visit` runs, `branches` tells of that branch. */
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

/** A private copy of a state that a caller gave. One that fails the schema throws. */
export function checkedState(rules: Rules, name: string, state: unknown): unknown {
  const parsed = parseState(rules, state);
  if (parsed.ok) return copy(state);
  throw new RollstepError('invalid-argument', `${name} must be a state. ${parsed.error.message}`);
}

/** The same for the option `from`, which may be left out. */
export function checkedFrom(rules: Rules, from: unknown): unknown {
  return from === undefined ? from : checkedState(rules, 'from', from);
}

/** Every step that can be played in an unfinished state: each actor's actions, then each seat's `anytime` actions. */
export function everyMove(rules: Rules, state: unknown): [seat: number, action: unknown][] {
  const movesOf = (seats: readonly number[], list: Rules['anytime']): [number, unknown][] =>
    seats.flatMap((seat) => list(state, seat).map((action): [number, unknown] => [seat, action]));
  const inTurn = movesOf(rules.actors(state), rules.actions);
  return rules.namesSeats ? [...inTurn, ...movesOf([...Array(rules.seats).keys()], rules.anytime)] : inTurn;
}
