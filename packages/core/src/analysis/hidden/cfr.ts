// Discounted counterfactual regret minimisation, or DCFR (Brown and Sandholm, 2019), with alternating updates, over a
// game tree in sequence form. It assumes two seats with perfect recall whose scores sum to a constant.

import { type Behaviour, gainsAgainst, type SequenceForm } from './sequence-form.js';

/**
 * The discount exponents that the paper recommends: `ALPHA` for positive regrets, and `GAMMA` for the average strategy.
 * Negative regrets are halved.
 */
const [ALPHA, GAMMA] = [1.5, 2];

/** Holds the regrets and strategies of both deciders. Each call of `iterate` updates one decider and then the other. */
export class DiscountedCfr {
  iterations = 0;
  private readonly regrets: Float64Array[];
  private readonly current: Behaviour[];
  /** For each sequence, the weighted sum over all iterations of its chance of being played. */
  private readonly totals: Float64Array[];

  constructor(private readonly form: SequenceForm) {
    const columns = (): Float64Array[] => form.deciders.map(({ sequences }) => new Float64Array(sequences));
    [this.regrets, this.totals] = [columns(), columns()];
    this.current = this.totals.map((zeros, decider) => proportional(form, decider, zeros));
  }

  iterate(): void {
    const time = ++this.iterations;
    const kept = time ** ALPHA / (time ** ALPHA + 1);
    for (const decider of [0, 1]) {
      const { infoSets } = this.form.deciders[decider]!;
      const [regrets, current, totals] = [this.regrets[decider]!, this.current[decider]!, this.totals[decider]!];
      const gains = gainsAgainst(this.form, decider, this.current[1 - decider]);
      for (let index = infoSets.length - 1; index >= 0; index--) {
        const { parent, first, actions } = infoSets[index]!;
        const end = first + actions.length;
        let [value, positive] = [0, 0];
        for (let at = first; at < end; at++) value += current[at]! * gains[at]!;
        gains[parent]! += value;
        for (let at = first; at < end; at++) {
          const regret = regrets[at]! + gains[at]! - value;
          regrets[at] = regret > 0 ? regret * kept : regret / 2;
          if (regret > 0) positive += regrets[at]!;
        }
        for (let at = first; at < end; at++)
          current[at] = positive > 0 ? Math.max(0, regrets[at]!) / positive : 1 / actions.length;
      }
      // The gains are no longer needed, so their array is reused for each sequence's chance of being played.
      const reach = gains;
      reach[0] = time ** GAMMA;
      for (const { parent, first, actions } of infoSets)
        for (let at = first; at < first + actions.length; at++)
          totals[at]! += reach[at] = reach[parent]! * current[at]!;
    }
  }

  /** Returns a decider's average strategy, which converges to an equilibrium, though the current strategy may not. */
  average(decider: number): Behaviour {
    return proportional(this.form, decider, this.totals[decider]!);
  }
}

/** Normalises amounts into a behaviour. An information set whose amounts are all zero gets equal chances. */
export function proportional(form: SequenceForm, decider: number, amounts: Float64Array): Behaviour {
  const behaviour = new Float64Array(amounts.length);
  for (const { first, actions } of form.deciders[decider]!.infoSets) {
    let total = 0;
    for (let at = first; at < first + actions.length; at++) total += amounts[at]!;
    for (let at = first; at < first + actions.length; at++)
      behaviour[at] = total > 0 ? amounts[at]! / total : 1 / actions.length;
  }
  return behaviour;
}

/** Estimates how many numbers one iteration reads. Limits on the solver's work are counted in this unit. */
export function workOf({ deciders, payoffs }: SequenceForm): number {
  return deciders.reduce((sum, { sequences }) => sum + 6 * sequences, 2 * payoffs.length);
}
