import type { Game } from '../../engine/game.js';
import { LAWS } from '../../engine/laws.js';
import { restoreConfig, storeConfig, withDefaults } from '../../engine/stored-config.js';
import { messageOf } from '../../error.js';
import { roll } from '../../random/dice.js';
import { createRng, derive } from '../../random/rng.js';
import { play, startMatch } from '../../replay/match.js';
import { replay } from '../../replay/replay.js';
import { writeLog } from '../../replay/write-log.js';
import { Violation } from '../violation.js';
import { firstDifference } from './first-difference.js';

/** Plays a game with real dice, writes both forms of its log, and replays them under a game rebuilt from the config. */
export function logViolation(game: Game, seed: number, maxSteps: number): Violation | undefined {
  try {
    const rebuilt = restoreConfig(withDefaults(game), storeConfig(game));
    const drift = firstDifference({ config: game.config }, { config: rebuilt.config });
    if (drift)
      return new Violation(
        LAWS.replays,
        `A log stores the config, and its schema changes it when read again: ${drift}.`,
      );

    const rng = createRng(seed);
    let match = startMatch(game, rng);
    for (let step = 0; step < maxSteps && !game.outcome(match.state); step++) {
      const actions = game.actions(match.state);
      match = play(match, roll(derive(rng, step), (dice) => dice.pick(actions))[0]).match;
    }
    for (const compact of [false, true]) {
      const replayed = replay(rebuilt, writeLog(match, { compact }));
      if (!replayed.ok)
        return new Violation(LAWS.replays, `In a random game from seed ${seed}, ${replayed.error.message}`);
    }
    return undefined;
  } catch (thrown) {
    return new Violation(
      LAWS.replays,
      `A random game from seed ${seed} threw: ${messageOf(thrown)}`,
      undefined,
      thrown,
    );
  }
}
