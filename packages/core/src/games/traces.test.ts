import { describe, expect, it } from 'vitest';
import { cases } from '../../../../test/cases.js';
import { createRng } from '../index.js';
import { dragon } from './dragon/index.js';
import { duel } from './duel/index.js';
import { dungeon } from './dungeon/index.js';

describe.each([dragon, dungeon, duel])('$id', (base) => {
  it.each(cases(`${base.id}-traces`))('plays the trace of seed $seed', ({ seed, config, steps, result }) => {
    const game = base.configure(config);
    let position = game.init(createRng(seed, { algorithm: 'python' }));
    for (const { action, state } of steps) {
      position = game.step(position.state, action, position.rng);
      expect(position.state).toEqual(state);
    }
    expect(game.outcome(position.state).result).toBe(result);
  });
});
