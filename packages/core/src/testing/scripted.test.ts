import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { endOf } from '../../../../test/play-out.js';
import { dragon } from '../games/dragon/index.js';
import { dungeon } from '../games/dungeon/index.js';
import { playthroughs, scriptedInit, scriptedStep } from './index.js';

const { state } = scriptedInit(dragon, []);
const attack = { type: 'attack' };

it('plays a step from its draws', () => {
  expect(scriptedStep(dragon, state, attack, [6, 4, 3, 3, 5]).state).toEqual({
    player: { health: 5 },
    dragon: { health: 13 },
  });
});

it.each([
  [[6, 4], /ran out.*'weak point damage', int\(1, 4\)/],
  [[1, 1, 1], /has 3 draws, and the rule made 2/],
  [[7], /7 as draw 1.*'attack roll'/],
  [[true], /true as draw 1/],
])('throws where the draws %j do not fit', (draws, message) => {
  expect(() => scriptedStep(dragon, state, attack, draws)).toThrow(
    expect.objectContaining({ code: 'script-mismatch', message: expect.stringMatching(message) }),
  );
});

it('generates playthroughs that play, and shrinks them to ones that still do', () => {
  const neverHurt = fc.property(
    playthroughs(dungeon),
    (playthrough) => endOf(dungeon, playthrough).player.health === 400,
  );
  const { counterexample, errorInstance } = fc.check(neverHurt, { seed: 1 });
  expect(errorInstance.message).toContain('returning false');
  expect(counterexample[0].steps.map(({ action }) => action.type)).toEqual(['move', 'fight']);
});

it("shrinks a playthrough's dice with its steps", () => {
  const neverWon = fc.property(playthroughs(dragon), (playthrough) => endOf(dragon, playthrough).dragon.health > 0);
  expect(fc.check(neverWon, { seed: 1 }).counterexample[0].steps.length).toBeLessThanOrEqual(4);
});
