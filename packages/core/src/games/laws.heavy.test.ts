import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { playOut } from '../../../../test/play-out.js';
import { createRng } from '../index.js';
import { timeline } from '../replay.js';
import { checkGame } from '../testing/index.js';
import * as dragon from './dragon/index.js';
import * as duel from './duel/index.js';
import * as dungeon from './dungeon/index.js';

const int = (min, max) => fc.integer({ min, max });
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const range = fc.tuple(int(0, 5), int(0, 5)).map(([min, more]) => ({ min, max: min + more }));
const stat = int(1, 15_000).map((hundredths) => hundredths / 100);
const stats = { health: stat, damage: stat, defense: stat };

const dragonConfigs = some({
  player: some({ health: int(1, 30), maxHealth: fc.option(int(10, 40)), damage: range, heal: range }),
  dragon: some({ health: int(1, 40), tail: range, claw: range }),
});

const duelConfigs = some({
  player: some(stats),
  opponent: some({ ...stats, weights: some({ attack: int(0, 9), harden: int(0, 9), poison: int(0, 9) }) }),
  strengthen: some({ percent: int(0, 1000) }),
  weaken: some({ percent: int(0, 100) }),
  poison: some({ percent: int(0, 200), turns: int(1, 8) }),
});

const dungeonConfigs = fc.tuple(int(1, 7), int(2, 7)).chain(([rows, cols]) => {
  const place = fc.record({ row: int(0, rows - 1), col: int(0, cols - 1) });
  const row = fc.array(fc.constantFrom(0, 0, 0, 1), { minLength: cols, maxLength: cols });
  return fc.record({
    map: fc.array(row, { minLength: rows, maxLength: rows }),
    exit: place,
    player: fc.record({ start: place, health: int(1, 500) }),
    boss: fc.option(
      fc.record({ start: place, health: int(1, 200), strategy: fc.constantFrom('random', 'chase', 'recursive') }),
    ),
    creature: some({ percent: int(0, 100), damage: int(0, 50) }),
  });
});

describe.each([
  ['dragon', dragon, dragonConfigs, ['lost', 'won'], 6],
  ['dungeon', dungeon, dungeonConfigs, ['defeated', 'escaped'], 7],
  ['duel', duel, duelConfigs, ['lost', 'won'], 9],
])('the %s', (_, { default: game, text, policies }, configs, results, eventTypes) => {
  it('keeps the laws and its invariants', () => expect(checkGame(game, { runs: 60 }).steps).toBeGreaterThan(500));

  it('keeps them under generated configs, which reach every result and event', () => {
    const told = ({ events }, config) => events.every((event) => !/undefined|NaN/.test(text.event(event, config)));
    const report = checkGame(game, {
      configs,
      runs: 150,
      maxSteps: 80,
      stepInvariants: { 'every event has words': told },
    });
    expect(Object.keys(report.results)).toEqual(results);
    expect(Object.keys(report.events)).toHaveLength(eventTypes);
  });

  it.each(Object.keys(policies))('has a policy, %s, that plays legally under them', (name) => {
    expect(checkGame(game, { configs, runs: 40, maxSteps: 80, policy: policies[name] }).runs).toBe(40);
  });

  it('plays on alike from a stored state and Rng, and draws nothing for a refusal', () => {
    const property = fc.property(fc.nat(), fc.constantFrom('xoroshiro', 'python'), (seed, algorithm) => {
      let at = game.init(createRng(seed, { algorithm }));
      for (const { action, state } of timeline(playOut(game, seed, { algorithm, maxSteps: 30 }), 1)) {
        const stored = JSON.parse(JSON.stringify(at));
        for (const other of [{ type: 'junk' }, { type: 'fight' }, { type: 'move', direction: 'up' }]) {
          const tried = game.step(at.state, other, at.rng);
          expect(tried.ok || (tried.rng === at.rng && tried.state === at.state)).toBe(true);
        }
        const text = JSON.stringify(stored);
        at = game.step(stored.state, action, stored.rng);
        expect(at.state).toEqual(state);
        expect(JSON.stringify(stored)).toBe(text);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
