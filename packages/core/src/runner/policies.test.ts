import { expect, it } from 'vitest';
import * as analysis from '../analysis/index.js';
import { dragon } from '../games/dragon/index.js';
import { createRng } from '../index.js';
import { startMatch, timeline } from '../replay.js';
import { withWarnings } from './policies.js';

const rng = createRng(1);
const games = 20;
const path = 'dragon.health';
const vary = { [path]: [3] };
const small = dragon.configure({ dragon: { health: 3 } });
const [{ state }] = timeline(startMatch(small, rng));
const attack = () => () => ({ type: 'attack' });
const { simulate } = analysis;

it.each(
  Object.entries({
    simulate: (policy) => simulate(small, { policy, rng, games }),
    merge: (policy) =>
      analysis.mergeSimulations([0, 1].map((first) => simulate(small, { policy, rng, games: 1, first }))),
    compare: (policy) => analysis.compare(small, { policies: [attack(), policy], rng, games }),
    evaluate: (policy) => analysis.evaluate(small, [policy]),
    distribution: (policy) => analysis.distribution(small, policy, { of: 'steps' }),
    visits: (policy) => analysis.visits(small, policy, { of: () => 0 }),
    estimate: (policy) => analysis.estimate(small, state, { policies: [policy], rng, games })[0],
    'an exact point': async (policy) => (await analysis.sweep(small, { vary, policy, rng }))[0],
    'a simulated point': async (policy) =>
      (await analysis.sweep(small, { vary, policyFor: () => policy, rng, games, maxStates: 0 }))[0],
    tune: (policy) => analysis.tune(small, { path, min: 2, max: 3, target: 0.5, policy, rng }),
    fit: (policy) => analysis.fit(small, { vary, targets: { score: 1 }, policy, rng }),
    sensitivity: async (policy) => (await analysis.sensitivity(small, { paths: [path], policy, rng }))[0],
  }),
)("%s passes on a policy's warnings, and has none for a policy without", async (name, measure) => {
  expect((await measure(withWarnings(attack(), ['Half solved.']))).warnings).toEqual(['Half solved.']);
  expect((await measure(attack())).warnings).toEqual(name === 'evaluate' ? [] : undefined);
});
