import type { SeenMoment } from '../../../engine/game.js';
import type { Emit } from '../../../engine/rules.js';
import type { Runner } from '../../../engine/runner.js';
import { viewStep, type WholeStep } from '../../../engine/view-step.js';
import { copy, frozenCopy } from '../../../json/copy.js';
import { TreeSet } from '../../states/tree-store.js';

/** A state, with the number of the history that led to it. */
interface Remembering {
  state: unknown;
  history: number;
}

/** A step as each seat saw it, after the history of that number, or -1. */
type Link = [parent: number, seen: SeenMoment[]];

const MAX_UNPACKED = 10_000;

/** A game whose states include their histories, so that the exact tools merge only those that are equal. */
export interface WithHistories {
  readonly runner: Runner;
  /** The start that stands for a state of the game. */
  readonly startAt: (state: unknown) => unknown;
  readonly historyOf: (state: unknown, seat: number) => readonly SeenMoment[];
  /** The memory that the histories take. */
  readonly bytes: () => number;
}

/** Histories are kept once each, as a tree in which a step points to the one before. */
export function withHistories(game: Runner): WithHistories {
  const links = new TreeSet(game.createCodec());
  const lengths: number[] = [];
  const inner = (state: unknown): unknown => (state as Remembering).state;

  function extend(parent: number, step: Omit<WholeStep, 'step'>): number {
    const whole = { ...step, step: lengths[parent] ?? 0 };
    const id = links.intern([parent, Array.from({ length: game.seats }, (_, seat) => viewStep(game, whole, seat))]);
    lengths[id] = whole.step + 1;
    return id;
  }

  function startWith(make: (emit: Emit) => unknown): Remembering {
    const events: unknown[] = [];
    const state = make((event) => void events.push(copy(event)));
    return { state, history: extend(-1, { seat: null, action: null, events, state }) };
  }

  const runner: Runner = {
    ...game,
    start: (dice) => startWith((emit) => game.start(dice, emit)),
    apply(own, action, dice, seat) {
      const { state, history } = own as Remembering;
      const events: unknown[] = [];
      game.apply(state, copy(action), dice, seat, (event) => void events.push(copy(event)));
      if (!game.outcome(state)) (own as Remembering).history = extend(history, { seat, action, events, state });
    },
    copy: { run: (own) => ({ ...own, state: game.copy.run(inner(own)) }) },
    outcome: (own) => game.outcome(inner(own)),
    earned: game.earned && ((own) => game.earned!(inner(own))),
    actor: (own) => game.actor(inner(own)),
    actors: (own) => game.actors(inner(own)),
    actions: (own, seat) => game.actions(inner(own), seat),
    anytime: (own, seat) => game.anytime(inner(own), seat),
    refusal: (own, action, seat) => game.refusal(inner(own), action, seat),
    view: (own, seat) => game.view(inner(own), seat),
  };

  // A walk over the tree asks for the same early steps again and again, so the latest are kept unpacked.
  const unpacked = new Map<number, Link>();

  function historyOf(own: unknown, seat: number): readonly SeenMoment[] {
    const moments: SeenMoment[] = [];
    if (unpacked.size > MAX_UNPACKED) unpacked.clear();
    for (let id = (own as Remembering).history; id !== -1; ) {
      if (!unpacked.has(id)) unpacked.set(id, frozenCopy(links.get(id) as Link));
      const [parent, seen] = unpacked.get(id)!;
      moments.push(seen[seat]!);
      id = parent;
    }
    return Object.freeze(moments.reverse());
  }

  return { runner, startAt: (state) => startWith(() => state), historyOf, bytes: () => links.bytes };
}
