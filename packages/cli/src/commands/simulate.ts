// `rollstep simulate` plays many games on worker threads, and reports how they ended.
import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { type Simulation, simulatedMatch } from 'rollstep/analysis';
import { writeLog } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import { groupByNamed, measuresToAverage, typesOf, withPlainGroupNames } from '../input/measures.js';
import { DEFAULT_ITERATIONS, loadPolicies, modelHashes, type PolicyFlags, policyTitle } from '../input/policy.js';
import { addRunFlags, type RunFlags, runOf } from '../input/run.js';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { wholeFrom } from '../input/values.js';
import { checkChartPath } from '../output/save-file.js';
import { reportSimulation } from '../output/simulation.js';
import { note, print } from '../output/terminal.js';
import { withThreads } from '../threads/launcher.js';
import { type SimulationThreads, simulateOnThreads, withTrainedModel } from '../threads/pool.js';

interface Flags extends RunFlags {
  readonly first: number;
  readonly groupBy?: string;
  readonly name?: string;
  readonly svg?: string;
  readonly logOf?: number;
}

export function simulateCommand(program: Command): void {
  const examples = [
    'dungeon --policy evade --games 100000 --threads 2',
    'duel --policy search --rollout strengthen --games 100',
    './my-game.ts --group-by firstCard --svg cards.svg',
    'dragon --log-of 17 | rollstep replay -',
  ];
  addRunFlags(gameCommand(program, 'simulate', 'play many games, and count how they end', examples))
    .option('--first <n>', 'the number of the first game', wholeFrom(0), 0)
    .option('--group-by <measure>', "split the games by one of the module's measures")
    .option('--svg <file>', 'draw a chart into a new file')
    .option('--name <text>', 'name the run, so that parts merge even if their code was built differently')
    .addOption(
      new Option('--log-of <n>', 'print the log of that one game of the run')
        .argParser(wholeFrom(0))
        .conflicts(['json', 'csv', 'svg', 'groupBy']),
    )
    .action(async (name: string, flags: Flags) => {
      const { groupBy, svg } = flags;
      checkChartPath(svg);
      const module = await loadConfigured(name, flags);
      const { game } = module;
      if (groupBy !== undefined) groupByNamed(module, groupBy);
      const run = await withTrainedModel(module, runOf(name, game, flags));
      if (!run) return note('No game was finished.');
      const policyFor = await loadPolicies(module, run.policies);
      const models = await modelHashes(module, run.policies);
      if (flags.logOf !== undefined)
        return print(writeLog(simulatedMatch(game, flags.logOf, { ...run, policy: policyFor(game) })).trimEnd());

      const simulateWith = (measures: string[]): Promise<Simulation | undefined> =>
        withThreads('simulate-worker.js', { count: flags.threads }, (threads: SimulationThreads) =>
          simulateOnThreads(threads, { ...run, measures, groupBy, runName: flags.name }, flags.first, flags.games),
        );

      const simulation = await withUsableMeasures(module, groupBy, simulateWith);
      if (!simulation) return note('No game was finished.');
      const subject = `${game.id}, played by ${policyTitle(flags)}`;
      reportSimulation(
        withFlagsInIdentity(withPlainGroupNames(simulation), run.policies, groupBy ?? null, models),
        subject,
        flags,
      );
    });
}

/**
 * Calls `run` with all of the module's measures, and after each failure tries again with fewer. Finding the measures
 * that have no mean requires playing games on the main thread, where Ctrl-C cannot be handled, so it is done only after
 * a failure.
 */
async function withUsableMeasures<Result>(
  module: GameModule,
  groupBy: string | undefined,
  run: (measures: string[]) => Promise<Result>,
): Promise<Result> {
  const narrowings: ((names: string[]) => string[])[] = [
    () => measuresToAverage(module, groupBy),
    // The grouping measure and boolean measures may return another type of value too rarely for a few trial games to
    // show it.
    (names) => names.filter((name) => name !== groupBy),
    (names) => names.filter((name) => !typesOf(module.game, module.measures![name]!).has('boolean')),
  ];
  let measures = Object.keys(module.measures ?? {});
  let result = run(measures);
  for (const narrow of narrowings) {
    result = result.catch((thrown: unknown) => {
      const fewer = narrow(measures);
      if (fewer.length === measures.length) throw thrown;
      return run((measures = fewer));
    });
  }
  return result;
}

/**
 * Adds the policy and grouping flags to the identity that `merge` compares. The library identifies a function by its
 * source code, but a search has the same source for all settings, and a named run records no source. A file is
 * identified by its base name, because its folder and extension differ between machines. A model is also identified by
 * its fingerprint, since further training changes a model and keeps its name.
 */
function withFlagsInIdentity(
  simulation: Simulation,
  { policy = ['random'], bestStates, iterations = DEFAULT_ITERATIONS, rollout = 'random' }: PolicyFlags,
  groupBy: string | null,
  models: string[],
): Simulation {
  const nameOf = (name: string): string =>
    name === 'best' && bestStates !== undefined ? `best within ${bestStates} states` : parse(name).name;
  const settings = policy.includes('search') ? Object.entries({ iterations, rollout: nameOf(rollout) }) : [];
  const names = policy.map(nameOf);
  const identity = {
    ...simulation.identity!,
    ...Object.fromEntries(settings.map(([flag, value]) => [`--${flag}`, value ?? null])),
    '--policy': new Set(names).size === 1 ? names[0]! : names,
    '--group-by': groupBy,
    ...(models.length > 0 && { model: models.join(', ') }),
  };
  return { ...simulation, identity };
}
