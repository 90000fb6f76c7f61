// What two builds are timed on. It may use only what the release exports.
import { createRng, type Game, type GameTypes, type Policy } from 'rollstep';
import { randomPolicy, simulate, solve, treeSearch } from 'rollstep/analysis';
import * as dragon from 'rollstep/dragon';
import * as duel from 'rollstep/duel';
import * as dungeon from 'rollstep/dungeon';
import { play, replay, startMatch, writeLog } from 'rollstep/replay';
import { checkGame } from 'rollstep/testing';
import pig from '../../../../examples/pig.js';
import { deckBuilder } from '../decks/game.js';
import { firstMove } from '../decks/rules.js';
import { army } from './army.js';

/** Sets up, untimed, and returns the timed part. That returns an answer, which both builds must give. */
export type Workload = () => () => unknown;

const ATTACK = { type: 'attack' } as const;

function simulating<T extends GameTypes>(game: Game<T>, policy: Policy<T>, games: number): Workload {
  return () => () => {
    const { results, lengths } = simulate<T>(game, { policy, games, rng: createRng(1) });
    const counts = Object.entries<{ count: number }>(results).map(([result, { count }]) => [result, count]);
    return [Object.fromEntries(counts), lengths];
  };
}

function solving<T extends GameTypes>(game: Game<T>): Workload {
  return () => () => {
    const { converged, score } = solve(game);
    return [converged, score.lower.toFixed(6)];
  };
}

function stepping<T extends GameTypes>(game: Game<T>, choose: (state: T['state']) => T['action'], steps: number) {
  return () => () => {
    let position = game.init(createRng(1));
    for (let step = 0; step < steps; step++) {
      if (game.outcome(position.state)) position = game.init(position.rng);
      position = game.step(position.state, choose(position.state), position.rng);
    }
    return position.state;
  };
}

const replaying: Workload = () => {
  const game = dragon.dragon.configure({ player: { health: 1e9 }, dragon: { health: 1e9 } });
  let match = startMatch(game, createRng(1));
  while (match.length < 20_000) match = play(match, ATTACK).match;
  const log = writeLog(match, { compact: true });
  return () => {
    const result = replay(game, log);
    if (!result.ok) throw new Error(result.error.message);
    return result.match.state;
  };
};

/** V8 is fastest on code that has seen one shape of object, and a real program shows the engine several. */
function afterOthers(workload: Workload): Workload {
  return () => {
    simulating(dungeon.dungeon, randomPolicy, 500)()();
    simulating(duel.duel, randomPolicy, 2000)()();
    simulating(deckBuilder, randomPolicy, 20)()();
    simulating(pig, randomPolicy, 200)()();
    simulating(dragon.dragon, randomPolicy, 2000)()();
    return workload();
  };
}

const dragons = simulating(dragon.dragon, dragon.policies.attack, 60_000);
const pigs = simulating(pig, randomPolicy, 16_000);

/** Every workload, by name. */
export const workloads = {
  'simulate-dragon': dragons,
  'simulate-pig': pigs,
  'simulate-dragon-mixed': afterOthers(dragons),
  'simulate-pig-mixed': afterOthers(pigs),
  'simulate-dungeon': simulating(dungeon.dungeon, dungeon.policies.evade, 1500),
  'simulate-duel': simulating(duel.duel, duel.policies.strengthen, 10_000),
  'solve-pig': solving(pig),
  'solve-dungeon': solving(dungeon.dungeon),
  // A stronger search may choose other moves, so this times a fixed number of searches, and gives no answer.
  'search-duel': () => {
    const search = treeSearch(duel.duel, { iterations: 400 });
    return () => {
      const policy: typeof search = (view, context) => {
        search(view, context);
        return duel.policies.strengthen(view, context);
      };
      simulate(duel.duel, { policy, games: 4, rng: createRng(1) });
    };
  },
  'step-dragon': stepping(dragon.dragon, () => ATTACK, 25_000),
  'step-deck': stepping(deckBuilder, firstMove, 5000),
  'step-large': stepping(army, () => ({ type: 'strike' as const }), 25_000),
  'replay-dragon': replaying,
  'check-dragon': () => () => void checkGame(dragon.dragon),
} satisfies Record<string, Workload>;
