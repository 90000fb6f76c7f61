// A simulation's identity records everything that decides its games, so that only parts of the same run are merged.
// Stored results hold these hashes, so what goes into them must never change.

import type { Game, GameTypes } from '../../game/game.js';
import { hashJson } from '../../json/hash.js';
import { show } from '../../json/show.js';
import type { Json } from '../../json/tree.js';
import { DEFAULT_MAX_STEPS, type RunOptions } from './run.js';

/**
 * The settings that all parts of one simulation run have in common. A caller may add fields, as the command does for
 * its flags.
 */
export interface Identity {
  /** The game's lowest and highest score. An infinite limit is stored as `null`. */
  readonly scoreRange: readonly (number | null)[];
  readonly [field: string]: Json;
}

/**
 * Computes a run's fingerprint, both as one hash (`run`) and field by field (`identity`). Measures that return booleans
 * have their own fields and stay out of `run`, so that a run still merges with stored parts in which the command left
 * those measures out.
 */
export function identify<T extends GameTypes>(
  game: Game<T>,
  policies: readonly unknown[],
  { rng, maxSteps = DEFAULT_MAX_STEPS, from, measures, groupBy, runName }: RunOptions<T> & Measuring,
  booleans: ReadonlySet<string>,
): { run: string; identity: Identity } {
  const numeric = Object.entries(measures ?? {}).filter(([name]) => !booleans.has(name));
  const booleanMeasures = [...booleans].sort();
  const booleanFields = booleans.size > 0 && {
    booleanMeasures,
    booleanSource: runName ?? hashJson(booleanMeasures.map((name) => String(measures![name]))),
  };
  const shared = {
    game: game.id,
    version: game.version,
    scoreRange: game.scoreRange.map((end) => (Number.isFinite(end) ? end : null)),
    config: hashJson(game.config),
    rng: hashJson(rng),
    maxSteps,
    from: from === undefined || from === null ? null : hashJson(from),
    runName: runName ?? null,
    measures: numeric.map(([name]) => name).sort(),
    grouped: Boolean(groupBy),
  };
  if (runName !== undefined) return { run: hashJson(shared), identity: { ...shared, ...booleanFields } };

  // A function is identified by its source text, so two closures that differ only in what they captured look the same.
  const [policy, measure, group] = [policies, numeric.flat(), groupBy ? [groupBy] : []].map((list) => list.map(String));
  const code = [...policy!, ...measure!, ...group!];
  return {
    // Stored results hold this hash, so the list of values and their order must not change.
    run: hashJson([game.id, game.version, game.config, rng, maxSteps, from ?? null, code]),
    identity: {
      ...shared,
      policySource: hashJson(policy),
      measureSource: hashJson(measure),
      groupSource: hashJson(group),
      ...booleanFields,
    },
  };
}

/** The options of `simulate`, beyond `RunOptions`, that go into a run's identity. */
interface Measuring {
  readonly measures?: Readonly<Record<string, unknown>> | undefined;
  readonly groupBy?: unknown;
  readonly runName?: string | undefined;
}

/**
 * Descriptions of the identity fields that hold hashes. An error shows the description, since a hash tells a reader
 * nothing.
 */
const HASHED_FIELDS = new Map([
  ['config', 'the config'],
  ['rng', 'the seed (rng)'],
  ['from', 'the starting state (from)'],
  ['policySource', 'the source text of the policy'],
  ['measureSource', 'the source text of the measures'],
  ['booleanSource', 'the source text of the boolean measures'],
  ['groupSource', 'the source text of groupBy'],
]);

/** Describes, for an error message, each field that both identities have and in which they differ. */
export function differences(a: Identity, b: Identity): string[] {
  return Object.keys(a)
    .filter((field) => Object.hasOwn(b, field) && hashJson(a[field]) !== hashJson(b[field]))
    .map((field) => HASHED_FIELDS.get(field) ?? `${field} (${show(a[field])} and ${show(b[field])})`);
}
