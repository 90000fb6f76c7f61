// Follows what seats observe during a playout, so that each finds its node by its own observation history: every view,
// event and action that it has seen since the search began.

import { copy } from '../../json/copy.js';
import type { Playout } from '../../runner/playout.js';
import type { Node, SearchTree } from './search-tree.js';

/** The seats of one playout that are still inside their trees. */
export class Observers {
  /** The id of each seat's observation history. */
  private readonly histories = new Map<number, number>();
  /** The id of the part of that history which holds only the actions that the seat saw. */
  private readonly actionHistories: number[] = [];

  constructor(
    private readonly playout: Playout,
    private readonly tree: SearchTree,
    seats: readonly number[],
  ) {
    // Ids count up from 0, so each empty history can have a negative one of its own.
    for (const seat of seats) {
      this.histories.set(seat, -1 - 2 * seat);
      this.actionHistories[seat] = -2 - 2 * seat;
    }
  }

  get size(): number {
    return this.histories.size;
  }

  /** Returns the node at which a seat is to act, or `undefined` if the seat is not followed. */
  nodeOf(seat: number): Node | undefined {
    const history = this.histories.get(seat);
    return history === undefined ? undefined : this.tree.nodeAt(history, seat);
  }

  /** Returns the node that a followed seat shares among all histories in which it saw the same actions. */
  generalNodeOf(seat: number): Node {
    return this.tree.nodeAt(this.actionHistories[seat]!, seat);
  }

  /** Stops following a seat, which has left its tree. */
  drop(seat: number): void {
    this.histories.delete(seat);
  }

  /** Adds its present view to the history of a seat that is followed. */
  look(seat: number, seen: object = {}): void {
    this.histories.set(seat, this.tree.extend(this.histories.get(seat)!, { seen, view: this.viewOf(seat) }));
  }

  /** Plays a legal action of the seat `by`, and tells each seat what it sees of the step. */
  step(action: unknown, by: number): void {
    const { playout, tree, actionHistories } = this;
    const { runner } = playout;
    const seats = [...this.histories.keys()];
    // A script's state changes in place, so the action is viewed first.
    const actions = seats.map((seat) => runner.viewAction(action, by, seat, playout.current.state));
    const events: unknown[] = [];
    playout.step(action, by, (event) => void events.push(copy(event)));
    for (const [place, seat] of seats.entries()) {
      const played = (actionHistories[seat] = tree.extend(actionHistories[seat]!, { by, action: actions[place] }));
      this.look(seat, { played, events: runner.viewEvents(events, seat) });
    }
  }

  private viewOf(seat: number): unknown {
    const { runner, current } = this.playout;
    const view = runner.view(current.state, seat);
    if (!this.tree.isOfScript) return view;
    // Reading `script.run` would run the script again, and the history already holds what it would add.
    const { script } = view as { script: { asking: unknown } };
    return { ...(view as object), script: script.asking };
  }
}
