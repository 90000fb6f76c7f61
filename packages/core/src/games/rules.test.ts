// The corners of the rules that the traces do not reach, worked out by hand.
import { describe, expect, it } from 'vitest';
import { scriptedInit, scriptedStep } from '../testing/index.js';
import { dragon } from './dragon/index.js';
import { duel } from './duel/index.js';
import { dungeon } from './dungeon/index.js';

const first = (game, action, draws) => scriptedStep(game, scriptedInit(game, []).state, action, draws);
const at = (row, col) => ({ row, col });
const right = { type: 'move', direction: 'right' };

it('a heal at the maximum reports what it really restored', () => {
  const { state, events } = first(dragon.configure({ player: { maxHealth: 12 } }), { type: 'heal' }, [8, 1]);
  expect([state.player.health, events[0].amount]).toEqual([12, 2]);
});

describe('the duel', () => {
  it('rounds half up, in hundredths', () => {
    expect(first(duel.configure({ player: { damage: 1.15 } }), { type: 'strengthen' }, [1]).state.player.damage).toBe(
      1.27,
    );
    expect(first(duel.configure({ opponent: { damage: 1.15 } }), { type: 'weaken' }, [true, 2]).state).toMatchObject({
      opponent: { damage: 1.04 },
      player: { health: 100, poison: { damage: 0.52, turns: 6 } },
    });
  });

  it('stops damage at a billion', () => {
    expect(
      first(duel.configure({ player: { damage: 999_999_999 } }), { type: 'strengthen' }, [1]).state.player.damage,
    ).toBe(1e9);
  });

  it('refuses a stat with three decimals', () =>
    expect(() => duel.configure({ player: { damage: 1.005 } })).toThrow(/two decimals/));
});

describe('the dungeon', () => {
  it('is not escaped while the boss stands on the exit', () => {
    const game = dungeon.configure({ map: [[0, 0]], exit: at(0, 1), boss: { start: at(0, 1), health: 35 } });
    const { state } = first(game, right, []);
    expect(game.actions(state)).toEqual([{ type: 'fight' }]);
    expect(game.outcome(scriptedStep(game, state, { type: 'fight' }, [true, true]).state).result).toBe('escaped');
  });

  it.each(['chase', 'recursive'])('moves a %s boss at random where it has no route', (strategy) => {
    const game = dungeon.configure({
      map: [[0, 0, 0, 1, 0, 0, 0]],
      exit: at(0, 2),
      boss: { start: at(0, 5), strategy },
    });
    expect([0, 1].map((pick) => first(game, right, [pick, false]).state.boss.col)).toEqual([4, 6]);
  });

  const open = (side) => Array.from({ length: side }, () => Array(side).fill(0));
  it.each([
    [{ player: { start: at(20, 0) } }, /player\.start \(row 20, column 0\) is off the map/],
    [{ exit: at(0, 9) }, /exit \(row 0, column 9\) is in a wall; set exit/],
    [{ boss: { start: at(-1, 0) } }, /boss\.start.*off the map/],
    [{ map: [[0, 1, 0]], exit: at(0, 2), boss: null }, /no way from player\.start/],
    [{ exit: at(0, 0) }, /starts on the exit/],
    [{ boss: { start: at(0, 0) } }, /starts on the boss/],
    [{ map: [[0, 0, 1, 0]], exit: at(0, 1), boss: { start: at(0, 3) } }, /no open neighbour; move boss\.start/],
    [{ map: open(51), boss: { strategy: 'recursive' } }, /at most 2500 open cells.*boss\.strategy/],
    [{ map: [[0, 0], [0]] }, /row 1 of the map has 1 cells/],
    [{ map: [[0, 2]] }, /config\.map\[0\]\[1\]: expected 0 or 1, got 2/],
    [{ map: [] }, /config\.map: expected a length >=1/],
  ])('refuses config %#, and says how to mend it', (config, message) => {
    expect(() => dungeon.configure(config)).toThrow(
      expect.objectContaining({ code: 'invalid-config', message: expect.stringMatching(message) }),
    );
  });

  it('holds its stack on the longest route that recursive allows', () => {
    // Two corridors of 1,000 cells and one of 498, joined at alternate ends: 2,500 open cells.
    const row = (from, to) => Array.from({ length: 1000 }, (_, col) => (col >= from && col <= to ? 0 : 1));
    const map = [row(0, 999), row(999, 999), row(0, 999), row(0, 0), row(0, 497)];
    const game = dungeon.configure({ map, exit: at(0, 9), boss: { start: at(4, 497), strategy: 'recursive' } });
    expect(first(game, right, [false]).state.boss).toMatchObject(at(4, 496));
  });
});
