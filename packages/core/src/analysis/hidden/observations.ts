// Gives an id to each observation history: everything that one seat has seen since the setup. Two histories of the game
// are in the same information set when the acting seat's ids for them are equal.

import type { SeenMoment } from '../../game/game.js';
import type { WholeStep } from '../../game/rules.js';
import { frozenCopy } from '../../json/copy.js';
import type { Runner } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/**
 * How a step was played: while no other seat could act (`ALONE`), as the first step of a round in which several seats
 * act at once (`OPENS`), or as a later step of such a round (`GOES_ON`). Stored strategies contain these numbers.
 */
export const [ALONE, OPENS, GOES_ON] = [0, 1, 2];

/** A step as one seat saw it. `parent` is the id of the observation history before the step, or -1 for the setup. */
interface Link extends Omit<SeenMoment, 'step'> {
  readonly parent: number;
}

/**
 * Stores one seat's observation histories as a tree, with an id for each. A history is what `viewTimeline` would give.
 */
export class ObservationHistories {
  /** For each history's id, how its last step was played: `ALONE`, `OPENS` or `GOES_ON`. */
  readonly rounds: number[] = [];
  private readonly links: TreeSet;

  constructor(
    private readonly runner: Runner,
    private readonly seat: number,
  ) {
    this.links = new TreeSet(runner.createCodec());
  }

  get bytes(): number {
    return this.links.bytes;
  }

  /** Returns the id of the observation history that consists of the history `parent` followed by one more step. */
  extend(parent: number, { seat, action, events, before, state }: Omit<WholeStep, 'step'>, round: number): number {
    const { runner } = this;
    const id = this.links.intern({
      parent,
      seat,
      action: seat === null ? null : runner.viewAction(action, seat, this.seat, before),
      events: runner.viewEvents(events, this.seat),
      view: runner.view(state, this.seat),
    });
    this.rounds[id] ??= round;
    return id;
  }

  linkAt(id: number): Link {
    return this.links.get(id) as Link;
  }

  historyAt(id: number): readonly SeenMoment[] {
    const links: Link[] = [];
    for (let at = id; at !== -1; at = links.at(-1)!.parent) links.push(this.linkAt(at));
    return frozenCopy(
      links.reverse().map(({ seat, action, events, view }, step) => ({ step, seat, action, events, view })),
    );
  }
}
