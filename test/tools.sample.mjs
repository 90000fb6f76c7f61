// Uses each of core's tools once, and prints what it found.
import { createRng } from 'rollstep';
import { evaluate, prove, simulate, solve, sweep, transitions, treeSearch, tune } from 'rollstep/analysis';
import { dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { dungeon, fitPlaces, parseMap } from 'rollstep/dungeon';
import { play, replay, startMatch, undo, writeLog } from 'rollstep/replay';
import { checkGame } from 'rollstep/testing';

const attack = () => ({ type: 'attack' });
const small = dragon.configure({ player: { maxHealth: 10 }, dragon: { health: 5 } });
const { state, rng } = dragon.init(createRng(42));
const { match } = play(startMatch(duel, createRng(1)), attack());
const { map } = parseMap('0.0 0.0 0.0\n1.0 0.0 0.0');
const maze = dungeon.configure(fitPlaces({ map, boss: { strategy: 'recursive' } }).overrides);
const failureOf = (attempt) => {
  try {
    return attempt();
  } catch (error) {
    return error.message;
  }
};

console.log(
  JSON.stringify({
    step: dragon.step(state, attack(), rng).state,
    refusals: [parseMap('1 2 0 0\n0 0'), failureOf(() => dragon.configure({ player: { helth: 1 } }))],
    replay: [
      replay(duel, writeLog(match)).ok,
      replay(duel, writeLog(match).replace('"round":2', '"round":3')).error,
      undo(match).length,
    ],
    checkGame: [dragon, duel, maze].map((game) => checkGame(game, { runs: 5, seed: 1 }).runs),
    shrunk: failureOf(() =>
      checkGame(dragon, { seed: 1, invariants: { unhurt: ({ player }) => player.health >= 10 } }),
    ),
    transitions: transitions(dragon, state, attack()).length,
    solve: solve(small).advise(small.init(rng).state),
    evaluate: evaluate(dragon, attack).results.won.lower.toFixed(4),
    simulate: simulate(small, { games: 20, rng, policy: treeSearch(small, { iterations: 10 }) }).results,
    prove: [prove(small), prove(small, { invariants: { unhurt: ({ player }) => player.health >= 10 } })],
    sweep: await sweep(small, { rng, policy: attack, result: 'won', vary: { 'dragon.health': [1, 2] } }),
    tune: await tune(small, {
      rng,
      policy: attack,
      result: 'won',
      path: 'dragon.health',
      min: 1,
      max: 30,
      target: 0.5,
    }),
  }),
);
