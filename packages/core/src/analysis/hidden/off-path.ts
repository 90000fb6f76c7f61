// Improves an equilibrium off its path of play, in the spirit of trembling-hand perfection (Selten, 1975). An
// equilibrium says little about play after a mistake: any strategy will do there, so long as the mistake does not pay.
// So the decisions that play reaches are fixed, with a small chance of every mistake, and the remaining "open"
// decisions are solved again as a game of their own. Further rounds do the same for a second mistake, and so on. Any
// change that lowers a seat's guaranteed score is then undone. It assumes two seats whose scores sum to a constant.

import { DiscountedCfr, proportional, workOf } from './cfr.js';
import {
  type Behaviour,
  bestResponseIn,
  gainsAgainst,
  type InfoSet,
  Payoffs,
  type SequenceForm,
} from './sequence-form.js';

/**
 * A decider's strategy as whole-number weights, and the expected score that those weights get against a best response.
 */
export interface Guaranteed {
  readonly weights: Float64Array;
  readonly guarantee: number;
}

/** The chance of a mistake at a decision that is fixed. */
const TREMBLE = 1e-3;

/**
 * An action with less than this share of the likeliest action's chance may be left over from early iterations, so the
 * decisions that follow it are solved again.
 */
const MIN_PLAYED_SHARE = 0.05;

/** In a decision that is solved again, an action is dropped if its chance is below this fraction of an even share. */
const NOISE = 1e-3;

/**
 * A round runs as many iterations as fit in `work` on the whole tree, but no fewer than `least` and no more than
 * `most`.
 */
const ROUND = { work: 2e7, least: 40, most: 1000 };

/** Limits on the number of rounds and on their total work. Undoing unsafe changes may cost as much work again. */
const LIMITS = { rounds: 64, work: 2e9 };

/**
 * Returns strategies that guarantee as much as the two in `solved`, and also play well after mistakes. `goOn` is called
 * before each round, and ends the rounds by returning false.
 */
export function improveOffPath(
  form: SequenceForm,
  solved: readonly Guaranteed[],
  resolution: number,
  goOn: () => boolean,
): Guaranteed[] {
  const weights = solved.map((own) => own.weights.slice());
  const behaviours = (): Behaviour[] => weights.map((own, decider) => proportional(form, decider, own));
  let open = unreached(
    form,
    behaviours(),
    form.deciders.map(({ infoSets }) => infoSets),
  );

  /** Sets the weights of a decider's open information sets from a behaviour in which they are numbered as in `source`. */
  function setWeights(decider: number, behaviour: Behaviour, source: readonly InfoSet[]): void {
    for (const [index, { first, actions }] of open[decider]!.entries())
      for (let at = 0; at < actions.length; at++) {
        const chance = behaviour[source[index]!.first + at]!;
        weights[decider]![first + at] = chance < NOISE / actions.length ? 0 : Math.ceil(chance * resolution);
      }
  }
  const trembling = (): Behaviour[] => behaviours().map((own, decider) => withTrembles(form, decider, own));

  const work = workOf(form);
  const iterations = Math.min(ROUND.most, Math.max(ROUND.least, ROUND.work / work));
  const rounds = Math.min(LIMITS.rounds, LIMITS.work / (iterations * work));
  for (let round = 0; round < rounds && open.some((own) => own.length > 0) && goOn(); round++) {
    const reduced = reducedGame(form, open, trembling());
    const cfr = new DiscountedCfr(reduced);
    while (cfr.iterations < iterations) cfr.iterate();
    for (const decider of [0, 1]) setWeights(decider, cfr.average(decider), reduced.deciders[decider]!.infoSets);
    open = unreached(form, behaviours(), open);
  }
  // A decision that is still open after the last round gets the best response to the other seat's current strategy.
  for (const decider of [0, 1])
    if (open[decider]!.length > 0)
      setWeights(decider, bestResponseIn(form, decider, trembling()[1 - decider]).behaviour, open[decider]!);
  return solved.map((before, decider) => undoUnsafeChanges(form, decider, before, weights[decider]!));
}

/**
 * Builds the smaller game in which the seats decide only in the `open` information sets, so that an iteration reads nothing
 * else. Every other decision is played as `fixed` says, and its chance is multiplied into the payoffs like that of a die.
 * It relies on every information set that follows an open one being open too.
 */
function reducedGame(
  form: SequenceForm,
  open: readonly (readonly InfoSet[])[],
  fixed: readonly Behaviour[],
): SequenceForm {
  // For each sequence of the whole game, these hold its id in the reduced game, and the chance of its fixed actions.
  const ids = form.deciders.map(({ sequences }) => new Int32Array(sequences));
  const chances = form.deciders.map(({ sequences }) => new Float64Array(sequences).fill(1));
  const deciders = form.deciders.map((whole, decider) => {
    const [id, chance] = [ids[decider]!, chances[decider]!];
    const infoSets: InfoSet[] = [];
    let sequences = 1;
    for (const infoSet of whole.infoSets) {
      const { parent, first, actions } = infoSet;
      const isOpen = infoSet === open[decider]![infoSets.length];
      if (isOpen) infoSets.push({ ...infoSet, parent: id[parent]!, first: sequences });
      for (let at = first; at < first + actions.length; at++) {
        chance[at] = chance[parent]! * (isOpen ? 1 : fixed[decider]![at]!);
        if (isOpen) id[at] = sequences++;
      }
    }
    return { ...whole, infoSets, sequences };
  });
  const payoffs = new Payoffs();
  const { sequences, values, length } = form.payoffs;
  for (let at = 0; at < length; at++) {
    const first = sequences[0][at]!;
    const second = sequences[1][at]!;
    if (ids[0]![first] || ids[1]![second])
      payoffs.add(ids[0]![first]!, ids[1]![second]!, values[at]! * chances[0]![first]! * chances[1]![second]!);
  }
  return { ...form, deciders, payoffs };
}

/** Gives every action a small chance of being played by mistake. It changes `behaviour` in place. */
function withTrembles(form: SequenceForm, decider: number, behaviour: Behaviour): Behaviour {
  for (const { first, actions } of form.deciders[decider]!.infoSets)
    for (let at = first; at < first + actions.length; at++)
      behaviour[at] = (1 - TREMBLE) * behaviour[at]! + TREMBLE / actions.length;
  return behaviour;
}

/** Returns the open information sets that play still does not reach, if any action may be played in the fixed ones. */
function unreached(
  { deciders, payoffs }: SequenceForm,
  behaviours: readonly Behaviour[],
  open: readonly (readonly InfoSet[])[],
): InfoSet[][] {
  const played = deciders.map(({ infoSets, sequences }, decider) => {
    const [isOpen, behaviour] = [new Set(open[decider]), behaviours[decider]!];
    const isPlayed = new Uint8Array(sequences).fill(1);
    for (const infoSet of infoSets) {
      const { parent, first, actions } = infoSet;
      let likeliest = 0;
      for (let at = first; at < first + actions.length; at++) likeliest = Math.max(likeliest, behaviour[at]!);
      const least = isOpen.has(infoSet) ? MIN_PLAYED_SHARE * likeliest : 0;
      for (let at = first; at < first + actions.length; at++)
        isPlayed[at] = behaviour[at]! >= least ? isPlayed[parent]! : 0;
    }
    return isPlayed;
  });
  return deciders.map(({ infoSets, sequences }, decider) => {
    const reached = new Uint8Array(sequences);
    for (let at = 0; at < payoffs.length; at++)
      if (played[0]![payoffs.sequences[0][at]!] && played[1]![payoffs.sequences[1][at]!])
        reached[payoffs.sequences[decider]![at]!] = 1;
    const isReached = ({ first, actions }: InfoSet): boolean => actions.some((_, at) => reached[first + at] === 1);
    for (let index = infoSets.length - 1; index >= 0; index--)
      if (isReached(infoSets[index]!)) reached[infoSets[index]!.parent] = 1;
    return open[decider]!.filter((infoSet) => !isReached(infoSet));
  });
}

/**
 * Undoes the changes that a rival could exploit. A rival may make a "mistake" on purpose, with just the cards that the
 * new strategy does not expect. So while a best response wins more than before, each decision goes back to its old mix
 * if the old mix does better against that response.
 */
function undoUnsafeChanges(form: SequenceForm, decider: number, before: Guaranteed, weights: Float64Array): Guaranteed {
  const { infoSets } = form.deciders[decider]!;
  const old = proportional(form, decider, before.weights);
  for (let work = 0; work < LIMITS.work; work += workOf(form)) {
    const behaviour = proportional(form, decider, weights);
    const response = bestResponseIn(form, 1 - decider, behaviour);
    const result = { weights, guarantee: -response.value };
    if (result.guarantee >= before.guarantee) return result;

    const gains = gainsAgainst(form, decider, response.behaviour);
    let isChanged = false;
    for (let index = infoSets.length - 1; index >= 0; index--) {
      const { parent, first, actions } = infoSets[index]!;
      let [newValue, oldValue] = [0, 0];
      for (let at = first; at < first + actions.length; at++) {
        newValue += behaviour[at]! * gains[at]!;
        oldValue += old[at]! * gains[at]!;
      }
      if (oldValue - newValue > 1e-14 * Math.abs(newValue)) {
        weights.set(before.weights.subarray(first, first + actions.length), first);
        isChanged = true;
      }
      gains[parent]! += Math.max(newValue, oldValue);
    }
    // If no decision did better with its old mix, the loss is only rounding error.
    if (!isChanged) return result;
  }
  return before;
}
