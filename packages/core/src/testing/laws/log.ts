// The law that a game's log replays. It is an end-to-end check with fair dice, through simulation, matches and storage.

import { RollstepError } from '../../api/errors.js';
import type { Game } from '../../game/game.js';
import { restoreConfig, storeConfig, withDefaults, withSettingsReadAgain } from '../../game/stored-config.js';
import { type Match, play, startMatch } from '../../match/match.js';
import { rollingDice } from '../../random/dice.js';
import { createRng, derive, openRng, type Rng } from '../../random/rng.js';
import { LAWS } from '../../runner/laws.js';
import { Playout } from '../../runner/playout.js';
import { randomPolicy, seatPolicies } from '../../runner/policies.js';
import { runnerOf } from '../../runner/runner.js';
import { replay } from '../../storage/replay-log.js';
import { writeLog } from '../../storage/write-log.js';
import { turnOrder } from '../generate.js';
import { attempt, firstDifference, messageWithPlace, Violation } from '../violation.js';

/**
 * Plays a random game as simulation does, and again as a match, and compares the two. Then writes a match's full and
 * compact logs, and replays both under a game rebuilt from the stored config. Returns the first violation found.
 */
export function logViolation(game: Game, seed: number, maxSteps: number): Violation | undefined {
  try {
    const [once, twice] = [0, 1].map(() => ({ config: attempt(() => withSettingsReadAgain(game).config) }));
    const unsteady = firstDifference(once, twice);
    if (unsteady) return new Violation(LAWS.replays, `The same settings give another config each time: ${unsteady}.`);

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
    const detail = `A random game from seed ${seed} threw: ${messageWithPlace(thrown)}`;
    return new Violation(LAWS.replays, detail, undefined, thrown);
  }
}

/**
 * Plays a random match in which the seats act in varying order. Simulation always moves the lowest seat that may act.
 */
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

/**
 * Simulates a random game, and returns its actions and its last state after a round trip through the solvers' codec.
 */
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
