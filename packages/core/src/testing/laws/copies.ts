// A state lives in three forms: as `step` leaves it, as simulation leaves it, and as JSON gives it back. They are equal
// as trees, and yet may differ in the sign of a zero, and in whether two places hold one object or two.

import { messageOf } from '../../api/errors.js';
import { runOnDraft, type StateAndEvents } from '../../game/step.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { showPath } from '../../json/show.js';
import { type Path, valueAt } from '../../json/tree.js';
import { createDice, type Dice } from '../../random/dice.js';
import { LAWS } from '../../runner/laws.js';
import type { Runner } from '../../runner/runner.js';
import type { Findings } from '../report.js';
import { viewersOf } from '../secrets/observe.js';
import { playTape, type Tape, type Taped, taping } from '../tape.js';
import type { Played } from '../trial.js';
import { firstDifference, messageWithPlace, Violation } from '../violation.js';
import { turnOf } from './answers.js';

const TWO_RUNNERS = 'The step was run on a draft, as step does, and on a plain copy, as simulation does';

const stored = (state: unknown): unknown => frozenCopy(JSON.parse(JSON.stringify(state)));

export interface CopiesLaw {
  start(tape: Tape, ran: StateAndEvents): void;
  step(played: Played): void;
}

/** Demands that the three forms behave the same, and warns of what they differ in where they do. */
export function copiesLaw(runner: Runner, findings: Findings, twin: unknown): CopiesLaw {
  /** Simulation's form of the latest state. A regression test gives it as its twin. */
  let simulated = twin;
  const watchAliases = aliasLaw();

  function answers(state: unknown): unknown {
    const outcome = runner.outcome(state);
    return frozenCopy({
      outcome,
      ...(!outcome && turnOf(runner, state)),
      views: runner.hidden && viewersOf(runner).map((viewer) => runner.view(state, viewer)),
    });
  }

  function answersDiffer(state: unknown, form: unknown): string | undefined {
    try {
      return firstDifference(answers(state), answers(form));
    } catch (thrown) {
      return `a rule threw for only one: ${messageOf(thrown)}`;
    }
  }

  function checkStored(state: unknown): void {
    const causes = lossesOf(state);
    const differs = causes.length > 0 && answersDiffer(state, stored(state));
    if (differs)
      throw blaming(causes, new Violation(LAWS.stored, `The rules were asked about a state and its JSON: ${differs}.`));
    for (const cause of causes) findings.warn(cause);
  }

  function checkRunners({ before, seat, action, tape, ran: { state } }: Played): void {
    const from = equal(simulated, before) ? simulated : before;
    const next = runner.copy.run(from);
    const checkAliases = watchAliases(before, next);
    const blame = (violation: Violation, causes: string[]): Violation =>
      blaming(causes, violation, unlikeZeros(before, from).length > 0 ? from : undefined);
    try {
      repeat(LAWS.runners, TWO_RUNNERS, tape, { state }, (dice) => {
        runner.apply(next, runner.copyAction.run(action), dice, seat ?? runner.actor(before));
        return { state: next };
      });
    } catch (thrown) {
      const zeros = [...unlikeZeros(before, from), ...unlikeZeros(state, next)];
      throw blame(thrown as Violation, [...zeros, ...lossesOf(before), ...lossesOf(next)]);
    }
    checkAliases(state);
    simulated = next;
    const zeros = unlikeZeros(state, next);
    const differs = zeros.length > 0 && answersDiffer(state, frozenCopy(next));
    if (differs) throw blame(new Violation(LAWS.runners, `${TWO_RUNNERS}: ${differs}.`), zeros);
    for (const zero of zeros) findings.warn(zero);
  }

  return {
    start(tape, { state }) {
      // The engine copies what the setup returns, so an object that stood twice in it is two objects from the start.
      const returned = runner.start(createDice(playTape(tape)));
      for (const cause of lossesOf(returned)) findings.warn(cause);
      simulated = state;
      checkStored(state);
    },
    step(played) {
      const { before, seat, action, tape, ran } = played;
      checkRunners(played);
      const causes = lossesOf(before);
      try {
        if (causes.length > 0)
          repeat(LAWS.stored, 'The step was run on a state and on its JSON', tape, ran, (dice) =>
            runOnDraft(runner, stored(before), action, dice, seat),
          );
      } catch (thrown) {
        throw blaming(causes, thrown as Violation);
      }
      checkStored(ran.state);
    },
  };
}

function blaming(causes: readonly string[], { law, message, cause }: Violation, twin?: unknown): Violation {
  return new Violation(law, [message, ...[...new Set(causes)].slice(0, 3)].join('\n'), twin, cause);
}

/**
 * A change to an object in two places reaches both in the step that put it there, and only one after that. So it is a
 * fault, unless the object is a constant, of which each place gets a copy. `own` is a copy of `before`. Call the
 * result once the step has run on `own`, with what the same step gave on a draft.
 */
export function aliasLaw(): (before: unknown, own: unknown) => (after: unknown) => void {
  const constants = new WeakSet();

  return (before, own) => {
    const originals = originalsOf(own, before, new Map());
    const hasChanged = (object: unknown): boolean => originals.has(object) && !equal(object, originals.get(object));
    const old = (isPlain(before) ? [] : quirksOf(before).aliases)
      .filter(({ object }) => !constants.has(object))
      .map((alias) => ({ alias, copies: alias.paths.map((path) => valueAt(own, path)) }));

    return (after) => {
      if (old.length === 0 && isPlain(own) && isPlain(after)) return;
      const changed: Alias | undefined =
        old.find(({ copies }) => copies.some(hasChanged))?.alias ??
        quirksOf(own).aliases.find(({ object }) => hasChanged(object));
      if (changed) throw new Violation(LAWS.aliases, `${aliasInWords(changed)} This step changes it.`);
      // Only a constant can be the very same object in both runs.
      for (const { object, paths } of quirksOf(after).aliases)
        if (paths.some((path) => valueAt(own, path) === object)) constants.add(object);
    };
  };
}

/** For each object of a copy, the one that it was made from. */
function originalsOf(own: unknown, original: unknown, found: Map<unknown, unknown>): Map<unknown, unknown> {
  found.set(own, original);
  for (const key in own as object) {
    const part = (own as Record<string, unknown>)[key];
    if (typeof part === 'object' && part !== null) originalsOf(part, (original as Record<string, unknown>)[key], found);
  }
  return found;
}

const ALIAS_MEND = 'From the next step on it is two, and a change to one misses the other. Store an index, or a copy.';
const ZERO_MEND = 'JSON and the two runners do not keep its sign alike. Add 0 to the number, since -0 + 0 is 0.';

const nameIn = (path: Path): string => showPath(['state', ...path]);
const zeroAt = (path: Path): string => `${nameIn(path)} is a negative zero. ${ZERO_MEND}`;

/** What JSON would not keep of a state, in words: an object that stands in two places, and the sign of a zero. */
export function lossesOf(state: unknown): string[] {
  if (isPlain(state)) return [];
  const { aliases, negativeZeros } = quirksOf(state);
  return [...aliases.map(aliasInWords), ...negativeZeros.map(zeroAt)];
}

/** Whether a state has no quirk, as most have not. This is far quicker than finding where they are. */
export function isPlain(state: unknown): boolean {
  if (state === lastPlain) return true;
  const plain = hasNoQuirk(state, new Set());
  if (plain && Object.isFrozen(state)) lastPlain = state;
  return plain;
}

/** Each state is asked about several times running, and a frozen one cannot have changed. */
let lastPlain: unknown;

function hasNoQuirk(tree: unknown, seen: Set<object>): boolean {
  if (typeof tree !== 'object' || tree === null) return !Object.is(tree, -0);
  if (seen.has(tree)) return false;
  seen.add(tree);
  for (const key in tree) if (!hasNoQuirk((tree as Record<string, unknown>)[key], seen)) return false;
  return true;
}

/** One object, and two places that hold it. */
export interface Alias {
  readonly object: object;
  readonly paths: readonly [Path, Path];
}

export function aliasInWords({ paths }: Alias): string {
  return `The state holds one object twice, at ${nameIn(paths[0])} and ${nameIn(paths[1])}. ${ALIAS_MEND}`;
}

/** A state's aliases and negative zeros. */
export function quirksOf(state: unknown): { aliases: Alias[]; negativeZeros: Path[] } {
  const [aliases, negativeZeros]: [Alias[], Path[]] = [[], []];
  const places = new Map<object, Path>();
  function walk(tree: object, path: Path): void {
    places.set(tree, path);
    const entries: Iterable<[PropertyKey, unknown]> = Array.isArray(tree) ? tree.entries() : Object.entries(tree);
    for (const [key, value] of entries) {
      if (Object.is(value, -0)) negativeZeros.push([...path, key]);
      if (typeof value !== 'object' || value === null) continue;
      const first = places.get(value);
      if (first) aliases.push({ object: value, paths: [first, [...path, key]] });
      else walk(value, [...path, key]);
    }
  }
  walk(state as object, []);
  return { aliases, negativeZeros };
}

/** Where one of two equal states has a negative zero, and the other a plain one, in words. */
export function unlikeZeros(one: unknown, other: unknown): string[] {
  const only = (state: unknown, not: unknown): Path[] =>
    isPlain(state) ? [] : quirksOf(state).negativeZeros.filter((path) => !Object.is(valueAt(not, path), -0));
  return [...only(one, other), ...only(other, one)].map(zeroAt);
}

/** Runs a step again on its tape, and demands the same draws and the same result. */
export function repeat(law: string, how: string, tape: Tape, expected: object, run: (dice: Dice) => object): void {
  const again: Taped[] = [];
  let result: object;
  try {
    result = run(createDice(taping(playTape(tape), again)));
  } catch (thrown) {
    throw new Violation(law, `${how}. Only the second run threw: ${messageWithPlace(thrown)}`, undefined, thrown);
  }
  const differs = firstDifference(expected, result) ?? firstDifference({ draws: tape }, { draws: again });
  if (differs) throw new Violation(law, `${how}: ${differs}.`);
}
