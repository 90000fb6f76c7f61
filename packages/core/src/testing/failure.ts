import type { GameTypes, Playthrough } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { escapeControls, show } from '../json/show.js';
import { isRecord } from '../json/tree.js';
import type { Draw } from '../random/call.js';
import { LAWS } from '../runner/laws.js';
import type { LawOptions } from './options.js';
import { tellStep } from './story.js';
import { type Tape, valuesOf } from './tape.js';
import { playthroughOf, type Trial } from './trial.js';

/** A broken law, with the shortest game found that breaks it. The message tells that game, and has a test to paste. */
export class CheckFailure<T extends GameTypes = GameTypes> extends Error implements Playthrough<T> {
  override readonly name: string = 'CheckFailure';
  readonly code = 'check-failed';
  readonly law: string;
  readonly config: T['config'];
  readonly setup: readonly Draw[];
  readonly steps: Playthrough<T>['steps'];

  constructor(message: string, law: string, playthrough: Playthrough<T>, options?: { cause: unknown }) {
    super(message, options);
    this.law = law;
    this.config = playthrough.config;
    this.setup = playthrough.setup;
    this.steps = playthrough.steps;
  }
}

/** What a generated game came from. */
export interface Origin {
  readonly seed: number;
  /** The generated settings, if any. */
  readonly overrides: unknown;
  readonly options: LawOptions;
}

/** JSON, but for a negative zero, which a pasted test must keep. */
function json(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(json).join(',')}]`;
  if (!isRecord(value)) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${entries.map(([key, part]) => `${json(key)}:${json(part)}`).join(',')}}`;
}

/** The failure of a single setup or step, which the caller scripted. The setup has no `before`. */
export function explainStep(rules: Rules, trial: Trial, before: unknown): CheckFailure {
  const { tape = trial.setup } = trial.steps[0] ?? {};
  return failure(rules, trial, tellStep(tape, before, trial.violation!.after).map(indent));
}

/** The failure of a generated game. Its message tells the game, and ends in a regression test. */
export function explain(rules: Rules, trial: Trial, origin: Origin): CheckFailure {
  const found = `Found with seed ${origin.seed}.`;
  if (trial.violation!.law === LAWS.replays) return failure(rules, trial, [found]);
  return failure(rules, trial, [
    '',
    ...story(trial),
    '',
    `${found} A regression test:`,
    '',
    ...regression(trial, origin),
  ]);
}

function failure(rules: Rules, trial: Trial, details: readonly string[]): CheckFailure {
  const { law, message, cause } = trial.violation!;
  const lines = [`${rules.id} breaks the law "${law}".`, message, ...details];
  const told = lines.join('\n').split('\n').map(escapeControls).join('\n');
  return new CheckFailure(told, law, playthroughOf(rules, trial), cause === undefined ? undefined : { cause });
}

function story({ setup, steps, results, violation }: Trial): string[] {
  const told = [
    { title: 'setup', tape: setup },
    ...steps.map(({ seat, action, tape }, at) => ({
      title: `step ${at + 1}${seat === undefined ? '' : `, seat ${seat}`}: ${show(action)}`,
      tape,
    })),
  ];
  return told.flatMap(({ title, tape }, at) => [
    `  ${title}`,
    ...tellStep(tape, results[at - 1]?.state, results[at] ? results[at].state : violation!.after).map(indent),
    ...(results[at] ? [] : [indent('breaks the law')]),
  ]);
}

function indent(line: string): string {
  return `    ${line}`;
}

/** The last argument of a call in a regression test, with its comma, or nothing if there is no need of one. */
function optionsArgument(seat: number | undefined, twin?: unknown, needsOptions = false): string {
  const parts = [
    ...(seat === undefined ? [] : [`seat: ${seat}`]),
    ...(twin === undefined ? [] : [`twin: ${json(twin)}`]),
  ];
  if (parts.length === 0) return needsOptions ? ', options' : '';
  return `, { ${needsOptions ? '...options, ' : ''}${parts.join(', ')} }`;
}

/** The last step goes to `checkStep`, which takes draws loosely: mending the rule may change what that step draws. */
function regression({ setup, steps, violation }: Trial, { overrides, options }: Origin): string[] {
  const { law, twin } = violation!;
  const needsOptions = law === LAWS.secrets || Object.hasOwn({ ...options.invariants, ...options.stepInvariants }, law);
  const last = steps.at(-1);
  const extra = optionsArgument(last?.seat, twin, needsOptions);
  const game = overrides === undefined ? 'game' : 'configured';
  const draws = (tape: Tape): string => json(law === LAWS.ends && tape.length > 1000 ? [] : valuesOf(tape));

  const body = last
    ? [
        `${steps.length > 1 ? 'let' : 'const'} { state } = scriptedInit(${game}, ${draws(setup)});`,
        ...steps
          .slice(0, -1)
          .map(
            ({ seat, action, tape }) =>
              `state = scriptedStep(${game}, state, ${json(action)}, ${draws(tape)}${optionsArgument(seat)}).state;`,
          ),
        `checkStep(${game}, state, ${json(last.action)}, ${draws(last.tape)}${extra});`,
      ]
    : [`checkInit(${game}, ${draws(setup)}${extra});`];
  return [
    `import { ${last ? 'checkStep' : 'checkInit'}, scriptedInit, scriptedStep } from 'rollstep/testing';`,
    '',
    `// ${needsOptions ? 'game and options are' : 'game is'} what checkGame was given.`,
    `test(${json(law)}, () => {`,
    ...(overrides === undefined ? [] : [`  const configured = game.configure(${json(overrides)});`]),
    ...body.map((line) => `  ${line}`),
    '});',
  ];
}
