// Dice that write down what they draw, and that can give the same draws again when a script is run again.
//
// A draw from a pile is written down as the items, and not as their positions. So after a migration has changed a pile,
// the same cards are dealt again, or else the draw does not fit.
import { equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import { type Draw, showCall } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';

const NO_DRAWS: readonly unknown[] = [];

/** The dice of one script in play. */
export class RecordedDice {
  /** What the rules draw from. */
  readonly dice: Dice;
  /** Every draw is appended to this list. */
  record: unknown[] = [];

  private earlier = NO_DRAWS;
  private used = 0;
  private live: Dice | undefined = undefined;
  private replaying: Dice | undefined = undefined;

  /** `diverged` makes the error for a script that does not draw as it did before. */
  constructor(private readonly diverged: (how: string) => Error) {
    const note = <Value>(value: Value): Value => {
      this.record.push(copy(value));
      return value;
    };
    this.dice = {
      int: (min, max, label) => note(this.source().int(min, max, label)),
      chance: (n, of, label) => note(this.source().chance(n, of, label)),
      weighted: (weights, label) => note(this.source().weighted(weights, label)),
      sum: (count, sides, label) => note(this.source().sum(count, sides, label)),
      pool: (count, sides, label) => note(this.source().pool(count, sides, label)),
      pick: (items, label) => {
        const picked = this.source().pick(items, label);
        note(items.findIndex((item) => Object.is(item, picked)));
        return picked;
      },
      shuffle: (items, label) => {
        // Anything but an array is passed on, so that the real dice report the mistake.
        const positions = Array.isArray(items) ? [...items.keys()] : (items as never);
        return note(this.source().shuffle(positions, label)).map((position) => items[position]!);
      },
      take: (pile, label) =>
        note(this.isReplaying() ? this.dealAgain(pile, [this.next()], 1)[0]! : this.source().take(pile, label)),
      deal: (pile, count, label) =>
        note(this.isReplaying() ? this.dealAgain(pile, this.next(), count) : this.source().deal(pile, count, label)),
    };
  }

  /** Begins a step. Its first draws are the `earlier` ones, and any after those come from `live`. */
  beginStep(live: Dice | undefined, earlier: readonly unknown[] = NO_DRAWS): void {
    this.live = live;
    this.earlier = earlier;
    this.used = 0;
  }

  /** Throws if the step has not made all the draws that it made before. */
  checkAllDrawn(): void {
    if (this.isReplaying()) throw this.diverged(`it no longer makes the draw that gave ${show(this.next())}`);
  }

  private isReplaying(): boolean {
    return this.used < this.earlier.length;
  }

  private next(): unknown {
    return this.earlier[this.used++];
  }

  private source(): Dice {
    if (!this.isReplaying()) {
      if (this.live) return this.live;
      throw this.diverged('it makes a draw that it did not make before');
    }
    return (this.replaying ??= createDice((call) => {
      const draw = this.next();
      if (call.kind.fits(call, draw)) return draw as Draw;
      throw this.diverged(`it now draws ${showCall(call)}, which cannot give the ${show(draw)} that it drew before`);
    }));
  }

  private dealAgain<Item>(pile: Item[], items: unknown, count: number): Item[] {
    const mismatch = (): Error => this.diverged(`it can no longer draw ${show(items)}, as it did before`);
    if (!Array.isArray(items) || items.length !== count) throw mismatch();
    return items.map((item) => {
      const index = pile.findIndex((other) => equal(other, item));
      if (index === -1) throw mismatch();
      return copy(pile.splice(index, 1)[0]!);
    });
  }
}
