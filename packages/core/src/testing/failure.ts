// Builds the error that a failed check throws. Its message names the broken law, describes the counterexample step by
// step, and ends with a regression test to paste.

import type { GameTypes, Playthrough } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { escapeControls, show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import type { Draw } from '../random/call.js';
import { LAWS } from '../runner/laws.js';
import { describeStep, readableState } from './describe-step.js';
import type { LawOptions } from './options.js';
import { type Recording, valuesOf } from './recording.js';
import { playthroughOf, type Trace } from './trace.js';

/**
 * The error that a failed check throws. It holds the broken law and the shortest game found that breaks it. The message
 * describes that game and, when `checkGame` throws it, usually ends with a regression test to paste.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { CheckFailure, checkGame } from 'rollstep/testing';
 * import { z } from 'zod';
 *
 * const race = defineGame({
 *   id: 'race',
 *   version: 1,
 *   state: z.object({ square: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ square: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, action, { dice }) {
 *     state.square += dice.int(1, 6);
 *   },
 *   outcome: ({ square }) => (square >= 10 ? { result: 'home', scores: [1] } : null),
 * });
 *
 * try {
 *   checkGame(race, { invariants: { 'never overshoots': ({ square }) => square <= 10 } });
 * } catch (failure) {
 *   if (failure instanceof CheckFailure) console.log(failure.law, failure.steps.length); // never overshoots 2
 * }
 * ```
 */
export class CheckFailure<T extends GameTypes = GameTypes> extends Error implements Playthrough<T> {
  override readonly name: string = 'CheckFailure';
  readonly code = 'check-failed';
  /** The law that was broken, or the name of the invariant. */
  readonly law: string;
  /** The config of the failing game. */
  readonly config: T['config'];
  /** The draws that the failing game's setup made. */
  readonly setup: readonly Draw[];
  /** The action and the draws of each step of the failing game. */
  readonly steps: Playthrough<T>['steps'];

  constructor(message: string, law: string, playthrough: Playthrough<T>, options?: { cause: unknown }) {
    super(message, options);
    this.law = law;
    this.config = playthrough.config;
    this.setup = playthrough.setup;
    this.steps = playthrough.steps;
  }
}

/** The inputs of `checkGame` that led to a failing game, which the regression test needs to reproduce it. */
interface Origin {
  readonly seed: number;
  /** The settings that the `configs` option generated, or `undefined` without that option. */
  readonly overrides: unknown;
  readonly options: LawOptions;
}

/** Writes a value as JSON, except that a negative zero keeps its sign, since the regression test may depend on it. */
function json(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(json).join(',')}]`;
  if (!isRecord(value)) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${entries.map(([key, part]) => `${json(key)}:${json(part)}`).join(',')}}`;
}

/**
 * Builds the error for `checkInit` or `checkStep`. `before` is the state before the step, or `undefined` for the setup.
 */
export function stepFailure(rules: Rules, trace: Trace, before: unknown): CheckFailure {
  const { recording = trace.setup } = trace.steps[0] ?? {};
  const [from, to] = [before, trace.violation!.after].map((state) => readableState(rules, state));
  return failure(rules, trace, describeStep(recording, from, to).map(indent));
}

/** Builds the error for `checkGame`. The message describes the failing game and ends with a regression test. */
export function gameFailure(rules: Rules, trace: Trace, origin: Origin): CheckFailure {
  const found = `Found with seed ${origin.seed}.`;
  if (trace.violation!.law === LAWS.replays) return failure(rules, trace, [found]);
  const test = [`${found} A regression test:`, '', ...regression(trace, origin)];
  return failure(rules, trace, ['', ...describeGame(rules, trace), '', ...test]);
}

function failure(rules: Rules, trace: Trace, details: readonly string[]): CheckFailure {
  const { law, message, cause } = trace.violation!;
  const lines = [`${rules.id} breaks the law "${law}".`, message, ...details];
  const told = lines.join('\n').split('\n').map(escapeControls).join('\n');
  return new CheckFailure(told, law, playthroughOf(rules, trace), cause === undefined ? undefined : { cause });
}

function describeGame(rules: Rules, { setup, steps, results, violation }: Trace): string[] {
  const states = [...results.map(({ state }) => state), violation!.after].map((state) => readableState(rules, state));
  const told = [
    { title: 'setup', recording: setup },
    ...steps.map(({ seat, action, recording }, at) => ({
      title: `step ${at + 1}${seat === undefined ? '' : `, seat ${seat}`}: ${show(action)}`,
      recording,
    })),
  ];
  return told.flatMap(({ title, recording }, at) => [
    `  ${title}`,
    ...describeStep(recording, states[at - 1], states[at]).map(indent),
    ...(results[at] ? [] : [indent('breaks the law')]),
  ]);
}

function indent(line: string): string {
  return `    ${line}`;
}

/** The source text of a call's options argument, with its leading comma, or '' if the call needs no options. */
function optionsArgument(seat: number | undefined, twin?: unknown, needsOptions = false): string {
  const parts = [
    ...(seat === undefined ? [] : [`seat: ${seat}`]),
    ...(twin === undefined ? [] : [`twin: ${json(twin)}`]),
  ];
  if (parts.length === 0) return needsOptions ? ', options' : '';
  return `, { ${needsOptions ? '...options, ' : ''}${parts.join(', ')} }`;
}

/**
 * The lines of a test that reproduces the failure. The last step uses `checkStep`, which tolerates draws that do not
 * fit, because fixing the rule may change what that step draws.
 */
function regression({ setup, steps, violation }: Trace, { overrides, options }: Origin): string[] {
  const { law, twin } = violation!;
  const needsOptions = law === LAWS.secrets || Object.hasOwn({ ...options.invariants, ...options.stepInvariants }, law);
  const last = steps.at(-1);
  const extra = optionsArgument(last?.seat, twin, needsOptions);
  const game = overrides === undefined ? 'game' : 'configured';
  const draws = (recording: Recording): string =>
    json(law === LAWS.ends && recording.length > 1000 ? [] : valuesOf(recording));

  const body = last
    ? [
        `${steps.length > 1 ? 'let' : 'const'} { state } = scriptedInit(${game}, ${draws(setup)});`,
        ...steps
          .slice(0, -1)
          .map(
            ({ seat, action, recording }) =>
              `state = scriptedStep(${game}, state, ${json(action)}, ${draws(recording)}${optionsArgument(seat)}).state;`,
          ),
        `checkStep(${game}, state, ${json(last.action)}, ${draws(last.recording)}${extra});`,
      ]
    : [`checkInit(${game}, ${draws(setup)}${extra});`];
  const imported = last ? `checkStep, scriptedInit${steps.length > 1 ? ', scriptedStep' : ''}` : 'checkInit';
  return [
    `import { ${imported} } from 'rollstep/testing';`,
    '',
    `// ${needsOptions ? 'game and options are' : 'game is'} what checkGame was given.`,
    `test(${json(law)}, () => {`,
    ...(overrides === undefined ? [] : [`  const configured = game.configure(${json(overrides)});`]),
    ...body.map((line) => `  ${line}`),
    '});',
  ];
}
