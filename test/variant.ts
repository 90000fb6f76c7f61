import { defineGame } from '../packages/core/src/index.js';

/** The rules that a game was defined with. */
export const definitionOf = (game) => game[Symbol.for('rollstep.rules')].definition;

/** A game with some of its rules replaced. `change` gets the original definition. */
export function variant(game, change) {
  return defineGame({ ...definitionOf(game), ...change(definitionOf(game)) });
}
