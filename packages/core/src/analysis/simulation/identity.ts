import type { Game, GameTypes } from '../../game/game.js';
import { hashJson } from '../../json/hash.js';
import { show } from '../../json/show.js';
import type { Json } from '../../json/tree.js';
import { DEFAULT_MAX_STEPS } from './run.js';
import type { BooleanMeasureOptions } from './simulate.js';

/** What the parts of a run share. Whoever starts a run may add pieces, as the command does for its flags. */
export interface Identity {
  /** An infinite end is `null`. */
  readonly scoreRange: readonly (number | null)[];
  readonly [piece: string]: Json;
}

/**
 * A run's fingerprint, whole and in pieces. The measures that give booleans are pieces apart, outside the whole, so
 * that a run still merges with stored parts of it in which the command left those measures out.
 */
export function identify<T extends GameTypes>(
  game: Game<T>,
  policies: readonly unknown[],
  { rng, maxSteps = DEFAULT_MAX_STEPS, from, measures, groupBy, runName }: BooleanMeasureOptions<T>,
  booleans: ReadonlySet<string>,
): { run: string; identity: Identity } {
  const named = Object.entries(measures ?? {}).filter(([name]) => !booleans.has(name));
  const booleanMeasures = [...booleans].sort();
  const booleanPieces = booleans.size > 0 && {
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
    measures: named.map(([name]) => name).sort(),
    grouped: Boolean(groupBy),
  };
  if (runName !== undefined) return { run: hashJson(shared), identity: { ...shared, ...booleanPieces } };

  // A function is known by its source, so two closures that differ only in what they captured pass for one.
  const [policy, measure, group] = [policies, named.flat(), groupBy ? [groupBy] : []].map((list) => list.map(String));
  const code = [...policy!, ...measure!, ...group!];
  return {
    // Stored results hold this hash, so its ingredients are fixed.
    run: hashJson([game.id, game.version, game.config, rng, maxSteps, from ?? null, code]),
    identity: {
      ...shared,
      policySource: hashJson(policy),
      measureSource: hashJson(measure),
      groupSource: hashJson(group),
      ...booleanPieces,
    },
  };
}

/** The pieces that are hashes, whose values would tell a reader nothing. */
const HASHED = new Map([
  ['config', 'the config'],
  ['rng', 'the seed (rng)'],
  ['from', 'the starting state (from)'],
  ['policySource', 'the source text of the policy'],
  ['measureSource', 'the source text of the measures'],
  ['booleanSource', 'the source text of the boolean measures'],
  ['groupSource', 'the source text of groupBy'],
]);

/** In words, each piece that both identities have, and in which they differ. */
export function differences(a: Identity, b: Identity): string[] {
  return Object.keys(a)
    .filter((piece) => Object.hasOwn(b, piece) && hashJson(a[piece]) !== hashJson(b[piece]))
    .map((piece) => HASHED.get(piece) ?? `${piece} (${show(a[piece])} and ${show(b[piece])})`);
}
