import type { GameTypes } from '../engine/game.js';
import { differences } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { showPath } from '../json/show.js';
import type { LabelledDraw } from '../random/call.js';
import { framesFrom } from './history.js';
import { checkStep } from './match.js';
import { type Match, openMatch } from './open-match.js';

/** One step of a match, in full. Step 0 is the setup: it has no seat, action or changes. */
export interface Moment<T extends GameTypes = GameTypes> {
  readonly step: number;
  readonly seat: number | null;
  readonly action: T['action'] | null;
  readonly draws: readonly LabelledDraw[];
  readonly events: readonly T['event'][];
  readonly state: T['state'];
  /** Each path of the state that changed, such as `player.health`. `before` or `after` is `undefined` where the path is absent. */
  readonly changes: readonly { readonly path: string; readonly before: unknown; readonly after: unknown }[];
}

/** A match step by step, from step `from` to its latest. Each moment is computed as it is read. */
export function* timeline<T extends GameTypes>(match: Match<T>, from = 0): Generator<Moment<T>, undefined> {
  const { history } = openMatch(match);
  checkStep(history, 'from', from);
  let before: unknown;
  for (const { step, seat, action, draws, events, state } of framesFrom(history, Math.max(0, from - 1))) {
    if (step >= from) {
      const changes =
        step === 0
          ? []
          : Array.from(differences(before, state), (change) => ({ ...change, path: showPath(change.path) }));
      yield { step, seat, action: frozenCopy(action), draws: frozenCopy(draws), events, state, changes };
    }
    before = state;
  }
}
