// Differential testing of the three forms of a state: as `step` produces it on an immer draft, as simulation produces
// it by changing a plain copy, and as it comes back from JSON. The forms are deeply equal, yet may differ in the sign
// of a zero and in aliasing: whether two paths hold one object or two. No rule may depend on either.

import { messageOf } from '../../api/errors.js';
import { runOnDraft, type StateAndEvents } from '../../game/step.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { showPath } from '../../json/show.js';
import { type Path, valueAt } from '../../json/tree.js';
import { createDice, type Dice } from '../../random/dice.js';
import { LAWS } from '../../runner/laws.js';
import type { Runner } from '../../runner/runner.js';
import { type RecordedDraw, type Recording, recordDraws, replayDraws } from '../recording.js';
import type { Findings } from '../report.js';
import { viewersOf } from '../secrets/observe.js';
import type { Played } from '../trace.js';
import { firstDifference, messageWithPlace, Violation } from '../violation.js';
import { turnOf } from './answers.js';

const TWO_RUNNERS = 'The step was run on a draft, as step does, and on a plain copy, as simulation does';

const stored = (state: unknown): unknown => frozenCopy(JSON.parse(JSON.stringify(state)));

interface CopiesLaw {
  start(recording: Recording, ran: StateAndEvents): void;
  step(played: Played): void;
}

/**
 * Checks that a state behaves the same after `step`, after simulation and after a JSON round trip. An alias or a
 * negative zero that changes no behaviour gives only a warning.
 */
export function copiesLaw(runner: Runner, findings: Findings, twin: unknown): CopiesLaw {
  /** The latest state as simulation would hold it. A regression test supplies this state through the `twin` option. */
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
    const causes = describeJsonLosses(state);
    const differs = causes.length > 0 && answersDiffer(state, stored(state));
    if (differs)
      throw withCauses(
        causes,
        new Violation(LAWS.stored, `The rules were asked about a state and its JSON: ${differs}.`),
      );
    for (const cause of causes) findings.warn(cause);
  }

  function checkRunners({ before, seat, action, recording, ran: { state } }: Played): void {
    const from = equal(simulated, before) ? simulated : before;
    const next = runner.copy.run(from);
    const checkAliases = watchAliases(before, next);
    const blame = (violation: Violation, causes: string[]): Violation =>
      withCauses(causes, violation, describeZeroMismatches(before, from).length > 0 ? from : undefined);
    try {
      checkRepeatable(LAWS.runners, TWO_RUNNERS, recording, { state }, (dice) => {
        runner.apply(next, runner.copyAction.run(action), dice, seat ?? runner.actor(before));
        return { state: next };
      });
    } catch (thrown) {
      const zeros = [...describeZeroMismatches(before, from), ...describeZeroMismatches(state, next)];
      throw blame(thrown as Violation, [...zeros, ...describeJsonLosses(before), ...describeJsonLosses(next)]);
    }
    checkAliases(state);
    simulated = next;
    const zeros = describeZeroMismatches(state, next);
    const differs = zeros.length > 0 && answersDiffer(state, frozenCopy(next));
    if (differs) throw blame(new Violation(LAWS.runners, `${TWO_RUNNERS}: ${differs}.`), zeros);
    for (const zero of zeros) findings.warn(zero);
  }

  return {
    start(recording, { state }) {
      // The engine copies what the setup returns, which splits any aliased object in two, so the setup is run again
      // here to see its aliases.
      const returned = runner.start(createDice(replayDraws(recording)));
      for (const cause of describeJsonLosses(returned)) findings.warn(cause);
      simulated = state;
      checkStored(state);
    },
    step(played) {
      const { before, seat, action, recording, ran } = played;
      checkRunners(played);
      const causes = describeJsonLosses(before);
      try {
        if (causes.length > 0)
          checkRepeatable(LAWS.stored, 'The step was run on a state and on its JSON', recording, ran, (dice) =>
            runOnDraft(runner, stored(before), action, dice, seat),
          );
      } catch (thrown) {
        throw withCauses(causes, thrown as Violation);
      }
      checkStored(ran.state);
    },
  };
}

/** Returns the violation with up to three likely causes added to its message. */
function withCauses(causes: readonly string[], { law, message, cause }: Violation, twin?: unknown): Violation {
  return new Violation(law, [message, ...[...new Set(causes)].slice(0, 3)].join('\n'), twin, cause);
}

/**
 * Checks that no aliased object (one held at two paths) is changed. Such a change reaches both paths in the step that
 * created the alias, but only one in later steps. A constant is exempt, since each path gets a copy of it.
 *
 * Call the result with the state `before` a step and with `own`, a copy of it. Then run the step on `own`, and call the
 * returned function with the state that the same step gave on a draft.
 */
function aliasLaw(): (before: unknown, own: unknown) => (after: unknown) => void {
  const constants = new WeakSet();

  return (before, own) => {
    const originals = originalsOf(own, before, new Map());
    const hasChanged = (object: unknown): boolean => originals.has(object) && !equal(object, originals.get(object));
    const old = (survivesJson(before) ? [] : findAliasesAndZeros(before).aliases)
      .filter(({ object }) => !constants.has(object))
      .map((alias) => ({ alias, copies: alias.paths.map((path) => valueAt(own, path)) }));

    return (after) => {
      if (old.length === 0 && survivesJson(own) && survivesJson(after)) return;
      const changed: Alias | undefined =
        old.find(({ copies }) => copies.some(hasChanged))?.alias ??
        findAliasesAndZeros(own).aliases.find(({ object }) => hasChanged(object));
      if (changed) throw new Violation(LAWS.aliases, `${describeAlias(changed)} This step changes it.`);
      // An object that is identical in both runs of the step was created by neither, so it is a constant.
      for (const { object, paths } of findAliasesAndZeros(after).aliases)
        if (paths.some((path) => valueAt(own, path) === object)) constants.add(object);
    };
  };
}

/** Maps each object inside the copy `own` to the object of `original` that it was copied from. */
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

/** Describes what a JSON round trip would lose from a state: each aliased object and each negative zero. */
function describeJsonLosses(state: unknown): string[] {
  if (survivesJson(state)) return [];
  const { aliases, negativeZeros } = findAliasesAndZeros(state);
  return [...aliases.map(describeAlias), ...negativeZeros.map(zeroAt)];
}

/**
 * Whether a state has no alias and no negative zero, as is usual. This test is far quicker than finding their paths.
 */
function survivesJson(state: unknown): boolean {
  if (state === lastSurvivor) return true;
  const plain = hasNoAliasOrNegativeZero(state, new Set());
  if (plain && Object.isFrozen(state)) lastSurvivor = state;
  return plain;
}

/** The last frozen state that passed `survivesJson`, which is called on each state several times in a row. */
let lastSurvivor: unknown;

function hasNoAliasOrNegativeZero(tree: unknown, seen: Set<object>): boolean {
  if (typeof tree !== 'object' || tree === null) return !Object.is(tree, -0);
  if (seen.has(tree)) return false;
  seen.add(tree);
  for (const key in tree) if (!hasNoAliasOrNegativeZero((tree as Record<string, unknown>)[key], seen)) return false;
  return true;
}

/** An object that a state holds twice, and the two paths that hold it. */
interface Alias {
  readonly object: object;
  readonly paths: readonly [Path, Path];
}

function describeAlias({ paths }: Alias): string {
  return `The state holds one object twice, at ${nameIn(paths[0])} and ${nameIn(paths[1])}. ${ALIAS_MEND}`;
}

/** Finds the paths of a state's aliased objects and negative zeros. */
function findAliasesAndZeros(state: unknown): { aliases: Alias[]; negativeZeros: Path[] } {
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

/** Describes each path at which one of two equal states has -0 and the other has 0. */
function describeZeroMismatches(one: unknown, other: unknown): string[] {
  const only = (state: unknown, not: unknown): Path[] =>
    survivesJson(state)
      ? []
      : findAliasesAndZeros(state).negativeZeros.filter((path) => !Object.is(valueAt(not, path), -0));
  return [...only(one, other), ...only(other, one)].map(zeroAt);
}

/**
 * Runs a step again with its recorded draws, and throws a Violation of `law` unless it makes the same draws and gives
 * the `expected` result. `how` is the opening of the error message.
 */
export function checkRepeatable(
  law: string,
  how: string,
  recording: Recording,
  expected: object,
  run: (dice: Dice) => object,
): void {
  const again: RecordedDraw[] = [];
  let result: object;
  try {
    result = run(createDice(recordDraws(replayDraws(recording), again)));
  } catch (thrown) {
    throw new Violation(law, `${how}. Only the second run threw: ${messageWithPlace(thrown)}`, undefined, thrown);
  }
  const differs = firstDifference(expected, result) ?? firstDifference({ draws: recording }, { draws: again });
  if (differs) throw new Violation(law, `${how}: ${differs}.`);
}
