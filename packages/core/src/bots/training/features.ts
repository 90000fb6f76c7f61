// Turns the JSON of a view or an action into a sparse vector of features, knowing nothing of the game.
//
// - A string, a boolean or `null` is a one-hot feature of its place.
// - A number is its scaled value, and also a point between two knots of a roughly logarithmic scale, so that the bot
//   can learn both trends and thresholds.
// - A list that always has the same length is read position by position. If it has an item for each seat, it is read
//   starting from the bot's own seat, so that what is learnt in one seat holds in the others.
// - Any other list is a bag: there is a feature for the first copy of each item, another for the second, and so on.
//
// Features are the nodes of a trie of paths, and are numbered in the order in which they are first met.

/** What random play has shown at one place in a JSON tree. All the items of a list count as one place. */
export interface Shape {
  /** The largest magnitude of a number here. */
  largest?: number;
  /** Whether some number here could not be a seat. */
  isQuantity?: boolean;
  /** The least and the greatest length of a list here. */
  lengths?: [number, number];
  /** Whether some list here was out of ascending order, and whether some list was out of descending order. */
  unsorted?: [boolean, boolean];
  items?: Shape;
  fields?: Record<string, Shape>;
}

/** How a feature is reached from its parent. These numbers are part of the model format. */
const [FIELD, POSITION, VALUE, KNOT, PART, COPY] = [0, 1, 2, 3, 4, 5];
/** How many ways there are to reach a feature from its parent. */
export const LINKS = 6;

/** The keys under `PART`, for what is worked out from a list or a number. These too are part of the model format. */
const [ITEMS, LENGTH, FIRST, LAST, REPEATS, RELATIVE_SEAT, WHOLE] = [0, 1, 2, 3, 4, 5, 6];

/** A feature as a model stores it: the index of its parent, how it is reached from there, and under which key. */
export type FeaturePath = readonly [parent: number, link: number, key: string | number | boolean | null];

/** A game that keeps making up new strings or keys gets no more features than this. */
export const MAX_FEATURES = 30_000;

/** Further copies of an item in a bag share the last feature. */
const MAX_COPIES = 8;

/** Whole numbers that are never larger than this may be names, such as cards, so each also gets its own feature. */
const MANAME_AMOUNT = 64;

/** An object with at most this many fields, none of them nested, also gets one feature for all of its values together. */
const MAX_WHOLE_FIELDS = 4;

/**
 * The amounts of a number's features. A larger amount is learnt faster, so the bot tries a trend first, then thresholds,
 * and last a meaning for each single value.
 */
const [TREND_AMOUNT, KNOT_AMOUNT, NAME_AMOUNT] = [2, 0.7, 0.2];

const NO_SHAPE: Shape = {};

/** A sparse vector. A feature may be listed more than once, and its amounts then add up. */
export class Input {
  count = 0;
  // These are plain arrays, because V8 takes several times as long to copy a short typed array.
  readonly features: number[] = [0];
  readonly amounts: number[] = [0.5];

  add(feature: number, amount: number): void {
    this.features[this.count] = feature;
    this.amounts[this.count++] = amount;
  }

  copyFrom({ count, features, amounts }: Input): void {
    this.count = 0;
    for (let at = 0; at < count; at++) this.add(features[at]!, amounts[at]!);
  }
}

class Feature {
  /** Children whose keys are strings or arbitrary values, and children whose keys are small whole numbers. */
  fields: Map<unknown, Feature> | undefined = undefined;
  values: Map<unknown, Feature> | undefined = undefined;
  readonly numbered: (Feature | undefined)[][] = [];
  /** How often this value has been met in the bag whose number is `bag`. */
  copies = 0;
  bag = 0;

  readonly scale: number;
  readonly mayBeSeat: boolean;
  /** The length of the lists here, if it never varied. Otherwise -1. */
  readonly fixedLength: number;
  readonly isSorted: boolean;

  constructor(
    readonly index: number,
    readonly shape: Shape,
  ) {
    const { largest, isQuantity, lengths, unsorted } = shape;
    this.scale = largest || 1;
    this.mayBeSeat = largest !== undefined && !isQuantity;
    this.fixedLength = lengths && lengths[0] === lengths[1] ? lengths[0] : -1;
    this.isSorted = !!unsorted?.includes(false);
  }
}

/** The first features are these roots, which have no parent. */
const [VIEW, ACTION, SEAT] = [0, 1, 2];
/** How many features have no parent, and so no path in a model. */
export const ROOTS = 3;

/** The features of one game, and the code that reads them off a view or an action. */
export class Features {
  /** The path of each feature after the roots. */
  readonly paths: FeaturePath[] = [];
  /** Whether a value that has not been met before gets a new feature. Otherwise it is ignored. */
  isGrowing = true;

  private readonly all: Feature[];
  /** Stands in for any feature that does not exist. Nothing is written for it or its children. */
  private readonly missing = new Feature(-1, NO_SHAPE);
  private input = new Input();
  private seat = 0;
  private seats = 1;
  private bags = 0;

  /** The amounts of an action's features are multiplied by `actionEmphasis`. */
  constructor(
    view: Shape,
    action: Shape,
    private readonly actionEmphasis: number,
    paths: readonly FeaturePath[],
  ) {
    this.all = [view, action, NO_SHAPE].map((shape, index) => new Feature(index, shape));
    for (const [parent, link, key] of paths) this.create(this.all[parent]!, link, key);
  }

  get size(): number {
    return this.all.length;
  }

  /** Replaces the contents of `input` with the features of a seat's view. */
  readView(input: Input, view: unknown, seat: number, seats: number): void {
    this.input = input;
    this.seat = seat;
    this.seats = seats;
    input.count = 0;
    this.write(this.numberedChild(this.all[SEAT]!, POSITION, seat), 1);
    this.read(this.all[VIEW]!, view);
  }

  /** Appends the features of an action, for the seat whose view was read last. */
  readAction(input: Input, action: unknown): void {
    const first = input.count;
    this.input = input;
    this.read(this.all[ACTION]!, action);
    if (typeof action === 'object') this.readWhole(this.all[ACTION]!, action);
    for (let at = first; at < input.count; at++) input.amounts[at]! *= this.actionEmphasis;
  }

  private read(feature: Feature, value: unknown): void {
    if (typeof value === 'number') {
      this.readNumber(feature, value);
    } else if (typeof value !== 'object' || value === null) {
      if (value !== undefined) this.write(this.valueChild(feature, value), 1);
    } else if (Array.isArray(value)) {
      this.readList(feature, value);
    } else {
      for (const key in value) {
        const child = feature.fields?.get(key) ?? this.create(feature, FIELD, key);
        this.read(child, (value as Record<string, unknown>)[key]);
      }
    }
  }

  private readNumber(feature: Feature, value: number): void {
    const { seats } = this;
    const isWhole = (value | 0) === value;
    if (feature.mayBeSeat && isWhole && seats > 1) {
      this.write(
        this.valueChild(this.numberedChild(feature, PART, RELATIVE_SEAT), (value + seats - this.seat) % seats),
        1,
      );
    }
    const size = Math.abs(value);
    if (!(size < 2 ** 30)) return;
    if (value !== 0) this.write(feature, TREND_AMOUNT * Math.max(-4, Math.min(4, value / feature.scale)));

    // The knots are the whole numbers up to 8, and then four to each doubling: 10, 12, 14, 16, 20, 24 and so on.
    const doublings = size < 8 ? 0 : 29 - Math.clz32(size);
    const position = size / (1 << doublings) + 4 * doublings;
    const knot = Math.floor(position);
    const sign = value < 0 ? 1 : 0;
    this.write(this.numberedChild(feature, KNOT, 2 * knot + sign), KNOT_AMOUNT * (1 - (position - knot)));
    if (position > knot)
      this.write(this.numberedChild(feature, KNOT, 2 * knot + 2 + sign), KNOT_AMOUNT * (position - knot));
    if (isWhole && size > 8 && feature.scale <= MANAME_AMOUNT && size <= MANAME_AMOUNT)
      this.write(this.valueChild(feature, value), NAME_AMOUNT);
  }

  private readList(feature: Feature, list: readonly unknown[]): void {
    const { length } = list;
    const isBySeat = feature.fixedLength > 1 && length === this.seats;
    if (isBySeat || (feature.fixedLength >= 0 && !(feature.isSorted && length > 2))) {
      for (let position = 0; position < length; position++)
        this.read(
          this.numberedChild(feature, POSITION, position),
          list[isBySeat ? (position + this.seat) % length : position],
        );
      return;
    }
    if (feature.fixedLength < 0) this.readNumber(this.numberedChild(feature, PART, LENGTH), length);
    if (length > 0 && !feature.isSorted) {
      this.read(this.numberedChild(feature, PART, FIRST), list[0]);
      this.read(this.numberedChild(feature, PART, LAST), list[length - 1]);
    }
    const items = this.numberedChild(feature, PART, ITEMS);
    const bag = ++this.bags;
    for (let index = 0; index < length; index++) {
      const item = list[index];
      // A hidden card is `null`, and the list's length already counts those.
      if (item === null) continue;
      if (typeof item === 'object') {
        this.read(items, item);
        this.readWhole(items, item);
        continue;
      }
      const value = this.valueChild(items, item);
      value.copies = value.bag === bag ? Math.min(value.copies + 1, MAX_COPIES) : 1;
      value.bag = bag;
      if (value.copies === 1) {
        this.write(value, 1);
      } else {
        // The second feature counts pairs, triples and so on, whatever item they are of.
        this.write(this.numberedChild(value, COPY, value.copies), 1);
        this.write(this.numberedChild(this.numberedChild(feature, PART, REPEATS), COPY, value.copies), 1);
      }
    }
  }

  /** Writes one feature for all the values of a small flat object, such as a card with a rank and a suit. */
  private readWhole(parent: Feature, object: unknown): void {
    let count = 0;
    for (const key in object as object) {
      const value = (object as Record<string, unknown>)[key];
      if (++count > MAX_WHOLE_FIELDS || typeof value === 'object' || value === undefined) return;
    }
    if (count < 2) return;
    let feature = this.numberedChild(parent, PART, WHOLE);
    for (const key in object as object) feature = this.valueChild(feature, (object as Record<string, unknown>)[key]);
    this.write(feature, 1);
  }

  private write({ index }: Feature, amount: number): void {
    if (index >= 0) this.input.add(index, amount);
  }

  private valueChild(parent: Feature, value: unknown): Feature {
    return parent.values?.get(value) ?? this.create(parent, VALUE, value as FeaturePath[2]);
  }

  private numberedChild(parent: Feature, link: number, key: number): Feature {
    return parent.numbered[link]?.[key] ?? this.create(parent, link, key);
  }

  private create(parent: Feature, link: number, key: FeaturePath[2]): Feature {
    if (!this.isGrowing || parent === this.missing || this.size >= MAX_FEATURES) return this.missing;
    const child = new Feature(this.size, shapeOfChild(parent.shape, link, key));
    this.all.push(child);
    this.paths.push([parent.index, link, key]);
    if (link === FIELD) (parent.fields ??= new Map()).set(key, child);
    else if (link === VALUE) (parent.values ??= new Map()).set(key, child);
    else (parent.numbered[link] ??= [])[key as number] = child;
    return child;
  }
}

function shapeOfChild({ fields, items = NO_SHAPE, lengths }: Shape, link: number, key: FeaturePath[2]): Shape {
  if (link === FIELD) return fields && Object.hasOwn(fields, key as string) ? fields[key as string]! : NO_SHAPE;
  if (link === PART && key === LENGTH) return { largest: lengths?.[1] ?? 1, isQuantity: true };
  return link === POSITION || (link === PART && (key === ITEMS || key === FIRST || key === LAST)) ? items : NO_SHAPE;
}
