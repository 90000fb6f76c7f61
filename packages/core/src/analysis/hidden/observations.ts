import type { SeenMoment } from '../../game/game.js';
import type { WholeStep } from '../../game/rules.js';
import { frozenCopy } from '../../json/copy.js';
import type { Runner } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/** Whether a step was played while no other seat could act, or opens or goes on with a round in which several can. */
export const [ALONE, OPENS, GOES_ON] = [0, 1, 2];

/** A step as a seat saw it, after the history of that number, or -1. */
export interface Link extends Omit<SeenMoment, 'step'> {
  readonly parent: number;
}

/** All the histories that one seat can have seen, numbered as a tree. Each is what `viewTimeline` would give. */
export class Knowledge {
  /** For each history, how its last step was played. */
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

  /** The number of the history that a step makes of another. */
  extend(parent: number, { seat, action, events, state }: Omit<WholeStep, 'step'>, round: number): number {
    const { runner } = this;
    const id = this.links.intern({
      parent,
      seat,
      action: seat === null ? null : runner.viewAction(action, seat, this.seat),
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
