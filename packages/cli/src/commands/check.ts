// `rollstep check` property-tests a game against its own invariants and the laws that every game must keep.
import type { Command } from 'commander';
import { rulesOf } from 'rollstep/internal';
import type { Report } from 'rollstep/testing';
import { noteFrames } from '../failure.js';
import { addPolicyFlags, loadPolicies, type PolicyFlags } from '../input/policy.js';
import { gameCommand, loadConfigured, type SettingFlags } from '../input/settings.js';
import { wholeFrom } from '../input/values.js';
import { count } from '../output/figures.js';
import { note, print, printJson } from '../output/terminal.js';

interface Flags extends SettingFlags, PolicyFlags {
  readonly seed?: number;
  readonly runs?: number;
  readonly maxSteps?: number;
  readonly json?: boolean;
}

const UNCHECKED_SECRETS_ADVICE =
  '    Either reveals returned true where one of these was told, or no two games that differ in it looked the same to everyone else.\n' +
  '    Does a public part of the state give it away?';

export function checkCommand(program: Command): void {
  const examples = ['./my-game.ts', 'dungeon --runs 1000 --seed 2 --policy evade'];
  addPolicyFlags(
    gameCommand(program, 'check', "property-test a game's invariants, and the laws that every game keeps", examples),
  )
    .option('--seed <n>', 'the seed of the generated games (default: 1)', wholeFrom(Number.MIN_SAFE_INTEGER))
    .option(
      '--games, --runs <n>',
      'how many games to play (default: 300; fewer for a long script with secrets)',
      wholeFrom(1),
    )
    .option('--max-steps <n>', 'cut a game off after this many steps (default: 300)', wholeFrom(1))
    .option('--json', 'print JSON')
    .action(async (name: string, flags: Flags) => {
      // The testing module is imported late, because it needs fast-check, which is slow to load.
      const { CheckFailure, checkGame } = await import('rollstep/testing');
      const module = await loadConfigured(name, flags);
      const { game, secrets, reveals } = module;
      const policy = flags.policy && (await loadPolicies(module, flags))(game);
      try {
        const report = checkGame(game, {
          seed: flags.seed,
          runs: flags.runs,
          maxSteps: flags.maxSteps,
          policy,
          secrets,
          reveals,
        });
        if (flags.json) printJson({ ok: true, ...report });
        else print(reportText(game.id, report));
        // A script's zones say what is secret, and its variables are never shown.
        if (game.hidden && !secrets && !rulesOf(game).script)
          note('Leaks were not looked for. Export secrets(state, seat) to name what each seat hides.');
      } catch (thrown) {
        if (!(thrown instanceof CheckFailure)) throw thrown;
        process.exitCode = 1;
        const { law, message, config, setup, steps } = thrown;
        if (flags.json) printJson({ ok: false, law, message, config, setup, steps });
        else print(message);
        noteFrames(thrown);
      }
    });
}

export function reportText(
  id: string,
  { seed, runs, steps, cutOff, results, actions, events, unchecked, warnings }: Report,
): string {
  const listed = (counts: Report['results']): string =>
    Object.entries(counts)
      .map(([name, times]) => `${name} ${count(times)}`)
      .join(', ') || 'none';
  return [
    `${id} kept every law and invariant in ${count(runs, 'game')} (${count(steps, 'step')}, seed ${seed}).`,
    `  results: ${listed(results)}`,
    `  cut off: ${count(cutOff)}`,
    `  actions: ${listed(actions)}`,
    `  events:  ${listed(events)}`,
    ...(unchecked.length > 0 ? [`  unchecked secrets: ${unchecked.join(', ')}`, UNCHECKED_SECRETS_ADVICE] : []),
    ...warnings.map((warning) => `  warning: ${warning}`),
  ].join('\n');
}
