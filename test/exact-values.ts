import { expect } from 'vitest';
import pig from '../examples/pig.js';
import { simulate } from '../packages/core/src/analysis/index.js';
import * as dragon from '../packages/core/src/games/dragon/index.js';
import * as duel from '../packages/core/src/games/duel/index.js';
import * as dungeon from '../packages/core/src/games/dungeon/index.js';
import { createRng } from '../packages/core/src/index.js';
import { craps, lake, piglet, shutTheBox, tryOrWait } from './known-games.js';

/** Converged bounds around the value. Some published values have only ten digits. */
export const around = (value) => ({
  converged: true,
  score: expect.toSatisfy(
    ({ lower, upper }) => lower - 5e-11 <= value && value <= upper + 5e-11 && upper - lower <= 1e-9,
    `around ${value}`,
  ),
});

/** How many standard errors seat 0's simulated chance to win lies from a value. */
export function errorsFrom(value, game, policy, games) {
  const { meanScores, cutOff } = simulate(game, { policy, games, rng: createRng(1) });
  expect(cutOff).toBe(0);
  return Math.abs(meanScores[0] - value) / Math.sqrt((value * (1 - value)) / games);
}

const bossFight = dungeon.default.configure({
  map: [[0, 0]],
  exit: { row: 0, col: 1 },
  boss: { start: { row: 0, col: 1 } },
});

/** Seat 0's chance to win under a policy: published, or enumerated by a separate implementation. */
export const UNDER_A_POLICY = [
  ['the dragon, always attacking', dragon.default, dragon.policies.attack, 0.1942322703624074],
  ['the dragon, healing at 5 or less', dragon.default, dragon.policies.careful, 0.9808059353336491],
  ['one fight with the boss', bossFight, dungeon.policies.shortest, 0.0022567114301828245],
  [
    'the dungeon with no boss',
    dungeon.default.configure({ boss: null }),
    dungeon.policies.shortest,
    0.7499451413193596,
  ],
  [
    'the dungeon with a random boss',
    dungeon.default.configure({ boss: { strategy: 'random' } }),
    dungeon.policies.shortest,
    0.30429387249286965,
  ],
  ['the dungeon, slipping past the boss', dungeon.default, dungeon.policies.evade, 0.6525355611139882],
  ['the duel, always attacking', duel.default, duel.policies.attack, 0.1861034211],
  ['the duel, strengthening first', duel.default, duel.policies.strengthen, 0.6970995612],
  ['craps', craps, () => 'go', 244 / 495],
];

/** The same under best play. */
export const UNDER_BEST_PLAY = [
  ['the dragon', dragon.default, 0.9999999902258017],
  ['Pig to 10', pig.configure({ goal: 10 }), 0.7094243226],
  ['Piglet to 2', piglet, 4 / 7],
  ['Shut the Box', shutTheBox, 466473281 / 6530347008],
  ['FrozenLake', lake(['SFFF', 'FHFH', 'FFFH', 'HFFG']), 14 / 17],
  ['try or wait', tryOrWait, 3 / 4],
];
