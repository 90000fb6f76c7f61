// The hook through which `rollstep serve` puts a match into words for its page. It is not public, so it is an option of
// `createHost` whose key is a symbol. The hook is given only what the host itself would send to the viewer.
import type { Game, SeenMoment } from 'rollstep';
import type { Ledger } from './ledger.js';
import type { SeenMatch } from './protocol.js';

/** A match as one viewer sees it, with a page of its steps. Each game has the match's own version and config. */
interface Sight {
  readonly game: Game;
  readonly seen: SeenMatch;
  readonly steps: readonly { readonly game: Game; readonly moment: SeenMoment }[];
  /** Pages of steps belong together only if this number is the same in all of them. */
  readonly undos: number;
}

/** Returns the body of a response to `GET /matches/ID/words`. */
export type Wording = (sight: Sight) => object;

export const WORDING = Symbol.for('rollstep.wording');

/** Gathers what a viewer may see. A step that is yet to come gives no steps, since the viewer may have missed an undo. */
export function sightOf(ledger: Ledger, seen: SeenMatch, from: number): Sight {
  const parts = [...ledger.past, ledger.match];
  const steps = (ledger.isFull ? ledger.history(seen.seat, from) : []).map(({ moment, version }) => ({
    game: parts.find(({ game }) => game.version === version)!.game,
    moment,
  }));
  return { game: ledger.match.game, seen, steps, undos: ledger.undos };
}
