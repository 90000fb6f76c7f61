// What a log says of one step: in full, or as a hash. Both forms cover the same three things, so both notice a
// change at the same step.
import type { Outcome } from '../engine/definition.js';
import type { Rules } from '../engine/rules.js';
import { differences, equal } from '../json/compare.js';
import { hashJson } from '../json/hash-json.js';
import { show, showPath } from '../json/show.js';
import type { Draw } from '../random/call.js';
import type { Frame } from './history.js';

type LoggedDraw = readonly [label: string, value: Draw];

interface FullEntry {
  readonly draws: readonly LoggedDraw[];
  readonly state: unknown;
  readonly outcome?: Outcome;
}

/** What a log's line records of a step's result: all of it, or a hash. */
export type Entry = FullEntry | { readonly hash: string };

/** A step's entry in a full log. */
export function fullEntry(rules: Rules, { draws, state }: Frame): FullEntry {
  const outcome = outcomeOf(rules, state);
  return { draws: draws.map(({ label, value }) => [label, value]), state, ...(outcome && { outcome }) };
}

/** A step's entry in a compact log. */
export function compactEntry(rules: Rules, { draws, state }: Frame): { readonly hash: string } {
  return { hash: hashJson([state, draws.map((draw) => draw.value), outcomeOf(rules, state)]) };
}

function outcomeOf(rules: Rules, state: unknown): Outcome | null {
  const outcome = rules.outcome(state);
  return outcome && { result: outcome.result, scores: outcome.scores };
}

/** What is wrong with the shape of a line, which holds an entry and the keys in `beside`. */
export function entryFault(line: Record<string, unknown>, beside: readonly string[]): string | undefined {
  const compact = 'hash' in line;
  const own = compact ? ['hash'] : ['draws', 'state'];
  for (const key in line) {
    if (!beside.includes(key) && !own.includes(key) && (compact || key !== 'outcome'))
      return `the key ${show(key)} does not belong here`;
  }
  const missing = beside.find((key) => !(key in line)) ?? own.find((key) => !(key in line));
  if (missing) return `the key "${missing}" is missing`;
  if (compact) return typeof line.hash === 'string' ? undefined : `"hash" must be a string; got ${show(line.hash)}`;
  const isDraw = (draw: unknown): boolean => Array.isArray(draw) && draw.length === 2 && typeof draw[0] === 'string';
  return Array.isArray(line.draws) && line.draws.every(isDraw)
    ? undefined
    : `"draws" must be a list of [label, value]; got ${show(line.draws)}`;
}

/** How a step differs now from what the log says of it. */
export function divergence(rules: Rules, logged: Entry, frame: Frame): string | undefined {
  if ('hash' in logged) {
    if (logged.hash === compactEntry(rules, frame).hash) return undefined;
    const drew = frame.draws.map(({ label, value }) => `${quote(label)} ${show(value)}`).join(', ') || 'nothing';
    return `the state, draws or outcome differ, and a compact log cannot say how. The step now draws ${drew}, and gives ${show(frame.state)}`;
  }

  const now = fullEntry(rules, frame);
  const drawn = drawDivergence(logged.draws, now.draws);
  if (drawn) return drawn;
  const [changed] = differences(logged.state, now.state, ['state']);
  if (changed)
    return `${showPath(changed.path)} was ${showOrAbsent(changed.before)}, now ${showOrAbsent(changed.after)}`;
  if (equal(logged.outcome, now.outcome)) return undefined;
  return `the outcome was ${showOrAbsent(logged.outcome)}, now ${showOrAbsent(now.outcome)}`;
}

/** Labels only explain: rewording one is no change of the rules. */
function drawDivergence(logged: readonly LoggedDraw[], now: readonly LoggedDraw[]): string | undefined {
  for (let index = 0; index < Math.max(logged.length, now.length); index++) {
    const [was, is] = [logged[index], now[index]];
    if (!is) return `draw ${quote(was![0])} was ${show(was![1])}, and is now not made`;
    if (!was) return `draw ${quote(is[0])} was not made, and is now ${show(is[1])}`;
    if (equal(was[1], is[1])) continue;
    return `draw ${quote(was[0])} was ${show(was[1])}, now ${was[0] === is[0] ? '' : `${quote(is[0])} is `}${show(is[1])}`;
  }
  return undefined;
}

const quote = (label: string): string => `'${show(label).replace(/^"|"$/g, '')}'`;
const showOrAbsent = (value: unknown): string => (value === undefined ? 'absent' : show(value));
