// An equilibrium says little about play after a mistake: any strategy will do there, so long as the mistake does not pay.
// This solves those parts of the tree again, in the spirit of Selten's trembling hand (1975). The decisions that play
// reaches are fixed, with a small chance of every mistake, and the rest is solved as a game of its own. That is repeated
// for a second mistake, and so on. Whatever then lowers a seat's guarantee is taken back.
import { DiscountedCfr, proportional, workOf } from './cfr.js';
import { type Behaviour, bestResponseIn, gainsAgainst, type InfoSet, type SequenceForm } from './sequence-form.js';

/** A decider's strategy as whole-number weights, and the least that it wins with exactly those. */
export interface Guaranteed {
  readonly weights: Float64Array;
  readonly guarantee: number;
}

/** The chance of a mistake at a decision that is fixed. */
const TREMBLE = 1e-3;

/** An action that is played less often than this may be left over from early iterations, so what follows is solved again. */
const PLAYED = 0.05;

/** In a part that is solved again, an action that is played less often than this is dropped. */
const NOISE = 1e-3;

/** Each round has as many iterations as fit in this work, between the least and the most. */
const ROUND = { work: 2e7, least: 40, most: 1000 };

/** The most rounds, and the most work in all of them. Taking changes back may cost as much again. */
const MOST = { rounds: 64, work: 2e9 };

/** Strategies that guarantee as much as these two, and play well after mistakes too. `goOn` is asked before each round. */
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

  function adopt(decider: number, behaviour: Behaviour): void {
    for (const { first, actions } of open[decider]!) {
      const least = NOISE / actions.length;
      for (let at = first; at < first + actions.length; at++)
        weights[decider]![at] = behaviour[at]! < least ? 0 : Math.ceil(behaviour[at]! * resolution);
    }
  }
  const trembling = (): Behaviour[] => behaviours().map((own, decider) => withTrembles(form, decider, own));

  const work = workOf(form);
  const iterations = Math.min(ROUND.most, Math.max(ROUND.least, ROUND.work / work));
  const rounds = Math.min(MOST.rounds, MOST.work / (iterations * work));
  for (let round = 0; round < rounds && open.some((own) => own.length > 0) && goOn(); round++) {
    const cfr = new DiscountedCfr(form, { open, fixed: trembling() });
    while (cfr.iterations < iterations) cfr.iterate();
    for (const decider of [0, 1]) adopt(decider, cfr.average(decider));
    open = unreached(form, behaviours(), open);
  }
  // Any decision that the rounds did not come to gets the best reply to the other seat as it stands.
  for (const decider of [0, 1])
    if (open[decider]!.length > 0) adopt(decider, bestResponseIn(form, decider, trembling()[1 - decider]).behaviour);
  return solved.map((before, decider) => keptSafe(form, decider, before, weights[decider]!));
}

function withTrembles(form: SequenceForm, decider: number, behaviour: Behaviour): Behaviour {
  for (const { first, actions } of form.deciders[decider]!.infoSets)
    for (let at = first; at < first + actions.length; at++)
      behaviour[at] = (1 - TREMBLE) * behaviour[at]! + TREMBLE / actions.length;
  return behaviour;
}

/** The open information sets that play does not reach, when it may take any action in the others. */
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
      const likeliest = behaviour.subarray(first, first + actions.length).reduce((a, b) => Math.max(a, b));
      const least = isOpen.has(infoSet) ? PLAYED * likeliest : 0;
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
    const isReached = ({ first, actions }: InfoSet): boolean =>
      reached.subarray(first, first + actions.length).includes(1);
    for (let index = infoSets.length - 1; index >= 0; index--)
      if (isReached(infoSets[index]!)) reached[infoSets[index]!.parent] = 1;
    return open[decider]!.filter((infoSet) => !isReached(infoSet));
  });
}

/**
 * A rival may make a "mistake" on purpose, with just the cards that the new play does not expect. So while a best
 * response wins more than before, each decision goes back to its old mix if that does better against the response.
 */
function keptSafe(form: SequenceForm, decider: number, before: Guaranteed, weights: Float64Array): Guaranteed {
  const { infoSets } = form.deciders[decider]!;
  const old = proportional(form, decider, before.weights);
  for (let work = 0; work < MOST.work; work += workOf(form)) {
    const behaviour = proportional(form, decider, weights);
    const response = bestResponseIn(form, 1 - decider, behaviour);
    const result = { weights, guarantee: -response.value };
    if (result.guarantee >= before.guarantee) return result;

    const gains = gainsAgainst(form, decider, response.behaviour);
    let isChanged = false;
    for (let index = infoSets.length - 1; index >= 0; index--) {
      const { parent, first, actions } = infoSets[index]!;
      let [now, then] = [0, 0];
      for (let at = first; at < first + actions.length; at++) {
        now += behaviour[at]! * gains[at]!;
        then += old[at]! * gains[at]!;
      }
      if (then - now > 1e-14 * Math.abs(now)) {
        weights.set(before.weights.subarray(first, first + actions.length), first);
        isChanged = true;
      }
      gains[parent]! += Math.max(now, then);
    }
    // With no decision to blame, the loss is only rounding.
    if (!isChanged) return result;
  }
  return before;
}
