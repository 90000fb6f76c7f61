// Ready-made policies for the dungeon. A simulation's identity hashes the source text of its policy, so editing one of
// these functions stops stored simulations from merging with new ones.

import type { Policy } from '../../index.js';
import { cellOf, type Direction, openDirections, type Place, samePlace, toward } from './grid.js';
import { pursue, shortestDirection } from './routes.js';
import { type Dungeon, enemyOf } from './rules.js';
import type { Config } from './schemas.js';

/**
 * The most pairs of player and boss positions that one plan may visit. It is also the most plans cached for one config.
 */
const MAX_PAIRS = 50_000;

/**
 * The largest map, in cells, on which `evade` plans. A plan predicts every step of the boss, and each prediction costs
 * a search of the map.
 */
const MAX_PLANNED_CELLS = 2000;

const plans = new WeakMap<Config, Map<number, Direction | null>>();

const shortest: Policy<Dungeon> = (state, { config }) =>
  enemyOf(state)
    ? { type: 'fight' }
    : { type: 'move', direction: shortestDirection(config.map, state.player, config.exit)! };

/** The built-in policies for the dungeon, by name. */
export const policies: Readonly<Record<'shortest' | 'evade', Policy<Dungeon>>> = {
  /** Follows a shortest path to the exit, and fights whatever it meets. */
  shortest,

  /** Follows the shortest path that never meets the boss, if it finds one, and otherwise plays as `shortest` does. */
  evade(state, context) {
    const direction = state.boss && !enemyOf(state) && rememberedPlan(context.config, state.player, state.boss);
    return direction ? { type: 'move', direction } : shortest(state, context);
  },
};

function pairOf({ map }: Config, player: Place, boss: Place): number {
  return cellOf(map, player) * MAX_PLANNED_CELLS + cellOf(map, boss);
}

function rememberedPlan(config: Config, player: Place, boss: Place): Direction | null {
  if (config.map.length * config.map[0]!.length > MAX_PLANNED_CELLS) return null;
  const known = plans.get(config) ?? new Map<number, Direction | null>();
  const pair = pairOf(config, player, boss);
  let direction = known.get(pair);
  if (direction === undefined) {
    if (known.size >= MAX_PAIRS) known.clear();
    direction = plan(config, player, boss);
    plans.set(config, known.set(pair, direction));
  }
  return direction;
}

/**
 * Returns the first step of the shortest path to the exit that avoids the boss, by breadth-first search over pairs of
 * player and boss positions. A boss that moves at random is assumed to stand still.
 */
function plan(config: Config, start: Place, bossStart: Place): Direction | null {
  const queue: { player: Place; boss: Place; first?: Direction }[] = [{ player: start, boss: bossStart }];
  const seen = new Set([pairOf(config, start, bossStart)]);
  for (const from of queue) {
    for (const direction of openDirections(config.map, from.player)) {
      const player = toward(from.player, direction);
      const first = from.first ?? direction;
      if (samePlace(player, from.boss)) continue;
      if (samePlace(player, config.exit)) return first;

      const way = pursue(config.map, config.boss!.strategy, from.boss, player);
      const boss = way ? toward(from.boss, way) : from.boss;
      const pair = pairOf(config, player, boss);
      if (samePlace(player, boss) || seen.has(pair) || seen.size >= MAX_PAIRS) continue;
      seen.add(pair);
      queue.push({ player, boss, first });
    }
  }
  return null;
}
