import { isDraft } from 'immer';
import { settled, undrafted } from '../engine/drafts.js';
import type { Game, GameTypes, Position } from '../engine/game.js';
import { isGame, rulesOf } from '../engine/rules.js';
import { sameRules } from '../engine/same-rules.js';
import { RollstepError } from '../error.js';
import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import type { History } from './history.js';

/** A game in play, with all its steps so far. It is immutable; to store one, save it or write its log. */
export interface Match<T extends GameTypes = GameTypes> extends Position<T> {
  readonly game: Game<T>;
  /** The number of steps played. */
  readonly length: number;
}

const HISTORY: unique symbol = Symbol.for('rollstep.history');

/** Immer never drafts a class instance, so a history in this box reaches us as it is from any store. */
class HistoryBox {
  constructor(readonly history: History) {}
}

/** The match that a history has come to. */
export function matchOf<T extends GameTypes>(game: Game<T>, history: History): Match<T> {
  const { state, rng, events, step } = history.latest;
  return Object.freeze({ game, state, rng, events, length: step, [HISTORY]: new HistoryBox(history) });
}

/** A match's game and history, and the match itself, all free of a store's drafts. One that was changed by hand throws. */
export function openMatch<T extends GameTypes>(given: Match<T>): { match: Match<T>; game: Game<T>; history: History } {
  const history = (given as { [HISTORY]?: HistoryBox } | undefined)?.[HISTORY]?.history;
  if (!history) {
    throw new RollstepError(
      'invalid-argument',
      `Expected a match from startMatch, play, loadMatch or replay; got ${show(given)}. To store a match, use saveMatch or writeLog.`,
    );
  }
  const game = undrafted(given.game);
  const changed = changedField(given, game, history);
  if (changed) {
    throw new RollstepError(
      'invalid-argument',
      `The ${changed} of this match was changed by hand, so its steps do not lead to it. Only play and undo change a match; to go on from a position of your own, use startMatch(game, rng, { from: state }).`,
    );
  }
  const match = undrafted(given);
  return { match: isDraft(match.state) ? matchOf(game, history) : match, game, history };
}

function changedField(match: Match, game: unknown, { rules, latest }: History): string | undefined {
  if (!isGame(game) || !sameRules(rulesOf(game), rules)) return 'game';
  if (!equal(settled(match.state), latest.state)) return 'state';
  if (!equal(settled(match.rng), latest.rng)) return 'rng';
  return match.length === latest.step ? undefined : 'length';
}

export { undrafted };
