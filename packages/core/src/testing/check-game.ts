import * as fc from 'fast-check';
import { badOption, checkCount } from '../engine/check-option.js';
import type { Game, GameTypes } from '../engine/game.js';
import { seatPolicies } from '../engine/policies.js';
import { rulesOf } from '../engine/rules.js';
import { RollstepError } from '../error.js';
import { explain } from './explain.js';
import { improvise } from './improvise.js';
import { logViolation } from './laws/log.js';
import { type CheckOptions, DEFAULTS } from './options.js';
import { strictReferee } from './referee.js';
import { createTally, type Report } from './report.js';
import { shrink } from './shrink.js';
import { follow, type Referee, runTrial, type Trial } from './trial.js';
import { type InWorld, withWorlds } from './worlds.js';

/** How many of the runs also write a log and replay it. */
const LOGGED_RUNS = 10;

interface Table {
  readonly game: Game;
  readonly overrides: unknown;
  readonly referee: Referee;
}

/** Plays generated games, and holds each step to the laws and the invariants. It throws a shrunk CheckFailure. */
export function checkGame<T extends GameTypes>(game: Game<T>, options: NoInfer<CheckOptions<T>> = {}): Report {
  rulesOf(game);
  return withWorlds((inWorld) => check(game, options as CheckOptions, inWorld));
}

function check(base: Game, options: CheckOptions, inWorld: InWorld): Report {
  const { seed = DEFAULTS.seed, runs = DEFAULTS.runs, maxSteps = DEFAULTS.maxSteps, policy, configs } = options;
  if (!Number.isSafeInteger(seed)) throw badOption('seed', 'an integer', seed);
  checkCount('runs', runs);
  checkCount('maxSteps', maxSteps);

  const tableOf = (game: Game, overrides?: unknown): Table => ({
    game,
    overrides,
    referee: strictReferee(rulesOf(game), options, inWorld),
  });
  const tables = configs ? configs.map((overrides) => ({ overrides })) : fc.constant(tableOf(base));
  const tally = createTally(seed);
  const logged: [Table, number][] = [];
  let failure: [Table, Trial] | undefined;

  // fast-check generates and shrinks the config. The game itself is shrunk afterwards, with its dice.
  const property = fc.property<[Table | { overrides: unknown }, number]>(
    tables,
    fc.noBias(fc.noShrink(fc.nat())),
    (given, runSeed) => {
      const table = 'game' in given ? given : tableOf(configured(base, given.overrides), given.overrides);
      const rules = rulesOf(table.game);
      const trial = runTrial(
        rules,
        improvise(rules, runSeed, maxSteps, policy && seatPolicies(rules, policy)),
        table.referee,
      );
      if (trial.violation) failure = [table, trial];
      else tally.add(rules, trial);
      if (logged.length < LOGGED_RUNS) logged.push([table, runSeed]);
      return !trial.violation;
    },
  );
  const details = fc.check(property, { seed, numRuns: runs });

  if (failure) {
    const [{ game, overrides, referee }, trial] = failure;
    const rules = rulesOf(game);
    throw explain(
      rules,
      shrink(trial, (script) => runTrial(rules, follow(rules, script), referee)),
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
      throw explain(rulesOf(game), { setup: [], steps: [], results: [], violation }, { seed, overrides, options });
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
