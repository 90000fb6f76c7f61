import * as fc from 'fast-check';
import { RollstepError } from '../api/errors.js';
import type { Game, GameTypes } from '../game/game.js';
import { seatPolicies } from '../runner/policies.js';
import { runnerOf } from '../runner/runner.js';
import { checkOptions } from '../validation/options.js';
import { explain } from './failure.js';
import { type InWorld, withFakeClockAndRandom } from './fake-clock-and-random.js';
import { improvise } from './generate.js';
import { logViolation } from './laws/log.js';
import { CHECK_OPTIONS, type CheckOptions, DEFAULTS } from './options.js';
import { type StrictReferee, strictReferee } from './referee.js';
import { createFindings, createTally, type Report } from './report.js';
import { shrink } from './shrink.js';
import { follow, runTrial, type Trial } from './trial.js';

/** How many of the runs also write a log and replay it. */
const LOGGED_RUNS = 10;

interface Table {
  readonly game: Game;
  readonly overrides: unknown;
  readonly referee: StrictReferee;
}

/** Plays generated games, and holds each step to the laws and the invariants. It throws a shrunk CheckFailure. */
export function checkGame<T extends GameTypes>(game: Game<T>, options: NoInfer<CheckOptions<T>> = {}): Report {
  runnerOf(game);
  checkOptions('checkGame', options, CHECK_OPTIONS, arguments[2]);
  // fast-check's global settings would change which games are played, or cut them short and call that a pass.
  const globalSettings = fc.readConfigureGlobal();
  fc.resetConfigureGlobal();
  try {
    return withFakeClockAndRandom((inWorld) => check(game, options as CheckOptions, inWorld));
  } finally {
    fc.configureGlobal(globalSettings);
  }
}

function check(base: Game, options: CheckOptions, inWorld: InWorld): Report {
  const { seed = DEFAULTS.seed, runs = DEFAULTS.runs, maxSteps = DEFAULTS.maxSteps, policy, configs } = options;
  const findings = createFindings();
  let tablesMade = 0;
  const tableOf = (game: Game, overrides?: unknown): Table => ({
    game,
    overrides,
    referee: strictReferee(runnerOf(game), options, { inWorld, findings, seed: (seed % 2 ** 32) + tablesMade++ }),
  });
  const tables = configs ? configs.map((overrides) => ({ overrides })) : fc.constant(tableOf(base));
  const tally = createTally(seed, findings);
  const logged: [Table, number][] = [];
  let failure: [Table, Trial] | undefined;

  // fast-check generates and shrinks the config. The game itself is shrunk afterwards, with its dice.
  const property = fc.property<[Table | { overrides: unknown }, number]>(
    tables,
    fc.noBias(fc.noShrink(fc.nat())),
    (given, runSeed) => {
      const table = 'game' in given ? given : tableOf(configured(base, given.overrides), given.overrides);
      const runner = runnerOf(table.game);
      const trial = runTrial(
        runner,
        improvise(runner, runSeed, maxSteps, policy && seatPolicies(runner, policy)),
        table.referee,
      );
      if (trial.violation) failure = [table, trial];
      else tally.add(runner, trial);
      if (logged.length < LOGGED_RUNS) logged.push([table, runSeed]);
      return !trial.violation;
    },
  );
  const details = fc.check(property, { seed, numRuns: runs, noGlobalPlugins: true });

  if (failure) {
    const [{ game, overrides, referee }, trial] = failure;
    const runner = runnerOf(game);
    referee.narrowTo(trial.violation!.law);
    throw explain(
      runner,
      shrink(trial, (script) => runTrial(runner, follow(runner, script), referee)),
      { seed, overrides, options },
    );
  }
  if (details.failed) {
    throw (
      details.errorInstance ??
      new RollstepError('invalid-argument', `${base.id} refuses nearly every config that configs generates.`)
    );
  }
  for (const [{ game, overrides }, runSeed] of logged) {
    const violation = logViolation(game, runSeed, maxSteps);
    if (violation)
      throw explain(runnerOf(game), { setup: [], steps: [], results: [], violation }, { seed, overrides, options });
  }
  return tally.report();
}

function configured(base: Game, overrides: unknown): Game {
  try {
    return base.configure(overrides);
  } catch (thrown) {
    fc.pre((thrown as Partial<RollstepError>).code !== 'invalid-config');
    throw thrown;
  }
}
