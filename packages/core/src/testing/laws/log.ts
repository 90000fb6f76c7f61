import type { Game } from '../../engine/game.js';
import { LAWS } from '../../engine/laws.js';
import { Playout } from '../../engine/playout.js';
import { seatPolicies } from '../../engine/policies.js';
import { randomPolicy } from '../../engine/random-policy.js';
import { runnerOf } from '../../engine/runner.js';
import { restoreConfig, storeConfig, withDefaults } from '../../engine/stored-config.js';
import { RollstepError } from '../../error.js';
import { rollingDice } from '../../random/dice.js';
import { createRng, derive, openRng, type Rng } from '../../random/rng.js';
import { type Match, play, startMatch } from '../../replay/match.js';
import { replay } from '../../replay/replay.js';
import { writeLog } from '../../replay/write-log.js';
import { messageWithPlace } from '../thrown-at.js';
import { turnOrder } from '../turn-order.js';
import { Violation } from '../violation.js';
import { firstDifference } from './first-difference.js';

/**
 * Plays a game with real dice as simulation does, and again as a match. Then it writes both forms of the match's log,
 * and replays them under a game rebuilt from the config.
 */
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
    const simulated = simulatedGame(game, rng, maxSteps);
    const match = simulated.actions.reduce((sofar: Match, action) => play(sofar, action).match, startMatch(game, rng));
    const differs = firstDifference({ state: match.state }, { state: simulated.state });
    if (differs)
      return new Violation(LAWS.runners, `A random game from seed ${seed} was played and simulated: ${differs}.`);
    const logged = runnerOf(game).namesSeats ? matchInAnyOrder(game, seed, maxSteps) : match;
    for (const compact of [false, true]) {
      const replayed = replay(rebuilt, writeLog(logged, { compact }));
      if (!replayed.ok)
        return new Violation(LAWS.replays, `In a random game from seed ${seed}, ${replayed.error.message}`);
    }
    return undefined;
  } catch (thrown) {
    return new Violation(
      LAWS.replays,
      `A random game from seed ${seed} threw: ${messageWithPlace(thrown)}`,
      undefined,
      thrown,
    );
  }
}

/** A random match in which any seat that may act does, where simulation takes only the lowest. */
function matchInAnyOrder(game: Game, seed: number, maxSteps: number): Match {
  const rng = createRng(seed);
  const dice = rollingDice(openRng(derive(rng, 'policy')));
  const order = turnOrder(runnerOf(game), dice);
  let match = startMatch(game, rng);
  while (match.length < maxSteps && !game.outcome(match.state)) {
    const actor = order.seat(match.state)!;
    const { seat, action } = order.interruption(match.state) ?? {
      seat: actor,
      action: dice.pick(game.actionsOf(match.state, actor)),
    };
    const played = play(match, action, { seat });
    if (!played.ok) throw new RollstepError('illegal-action', played.error.message);
    ({ match } = played);
  }
  return match;
}

/** A random game's actions and its last state, which has been packed and unpacked as the solvers do. */
function simulatedGame(game: Game, rng: Rng, maxSteps: number): { actions: unknown[]; state: unknown } {
  const runner = runnerOf(game);
  const dice = rollingDice(openRng(rng));
  const playout = new Playout(
    runner,
    seatPolicies(runner, randomPolicy),
    dice,
    rollingDice(openRng(derive(rng, 'policy'))),
  );
  playout.played = [];
  playout.begin(runner.start(dice));
  playout.playOn(maxSteps);
  const codec = runner.createCodec();
  codec.encode(playout.current.state);
  return { actions: playout.played, state: codec.decode(codec.words, 0) };
}
