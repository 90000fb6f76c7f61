import { dragon } from '../packages/core/src/games/dragon/index.js';
import { variant } from './variant.js';

/** The dragon, with `bug` run after each round. */
export const after = (bug, more = {}) =>
  variant(dragon, ({ apply }) => ({
    ...more,
    apply(state, action, turn) {
      apply(state, action, turn);
      bug(state, turn, action);
    },
  }));

/** A dragon that may strike after its death. */
export const undead = after((state, { dice, emit }) => {
  if (state.dragon.health <= 0 && dice.int(1, 3, 'dragon move') > 1)
    emit({ type: 'dragon-struck', move: 'tail', damage: 1 });
});

/** The options that catch it. */
export const noDeadStrike = {
  stepInvariants: {
    'a dead dragon does not strike': ({ events, after }) =>
      after.dragon.health > 0 || events.every(({ type }) => type !== 'dragon-struck'),
  },
};
