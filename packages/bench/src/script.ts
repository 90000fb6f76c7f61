// What it costs to write a game as a script, beside the same game written with `defineGame`.
import { isDeepStrictEqual } from 'node:util';
import { createRng, type Game, type GameTypes, type Policy, type TypesOf } from 'rollstep';
import { randomPolicy, simulate, simulatedMatch } from 'rollstep/analysis';
import { timeline } from 'rollstep/replay';
import { defineScript } from 'rollstep/script';
import * as z from 'zod';
import { cautious } from '../../../examples/hearts/bot.js';
import { hearts } from '../../../examples/hearts/rules.js';
import { heartsByHand } from './hearts-by-hand.js';
import { type Contender, confirm, figure, inTurns, printTable, target } from './measure.js';

const scripted = hearts.configure({ oneDeal: true });
const rng = createRng(1);

/** The bot reads only the fields that the views of both forms share. */
const cautiousByHand = cautious as Policy as Policy<TypesOf<typeof heartsByHand>>;

function simulating<T extends GameTypes>(game: Game<T>, policy: Policy<T>, games: number, units = games): Contender {
  return () => () => (simulate<T>(game, { policy, games, rng }), units);
}

/** Steps through random deals whose actions are worked out beforehand, so that only `step` is timed. */
function stepping<T extends GameTypes>(game: Game<T>): Contender {
  const deals = Array.from({ length: 40 }, (_, index) => [
    ...timeline(simulatedMatch<T>(game, index, { policy: randomPolicy, rng })),
  ]);
  return () => () => {
    for (const [start, ...steps] of deals) {
      let { state } = start!;
      for (const { action } of steps) {
        const next = game.step(state, action, rng);
        if (!next.ok) throw new Error(next.error.message);
        ({ state } = next);
      }
    }
    return deals.length * 56;
  };
}

const longRun = defineScript({
  id: 'long-run',
  version: 1,
  config: z.object({ questions: z.int().default(100) }),
  state: z.object({ total: z.int() }),
  action: z.int(),
  hidden: true,
  setup: () => ({ total: 0 }),
  *script(state, { ask, config, dice }) {
    for (let asked = 0; asked < config.questions; asked++) state.total += (yield* ask(0, [0, 1])) * dice.int(1, 6);
    return { result: 'done', scores: [state.total % 2] };
  },
});
const evenUp: Policy = (view) => (view as { total: number }).total % 2;

const seconds = await inTurns({
  randomScript: simulating(scripted, randomPolicy, 500),
  randomByHand: simulating(heartsByHand, randomPolicy, 500),
  botScript: simulating(scripted, cautious, 500),
  botByHand: simulating(heartsByHand, cautiousByHand, 500),
  stepScript: stepping(scripted),
  stepByHand: stepping(heartsByHand),
  run100: simulating(longRun as Game, evenUp, 1000, 100_000),
  run1000: simulating(longRun.configure({ questions: 1000 }) as Game, evenUp, 100, 100_000),
});

const rows = [
  ['simulate a deal at random', seconds.randomScript, seconds.randomByHand],
  ['simulate a deal with the bot', seconds.botScript, seconds.botByHand],
  ['step', seconds.stepScript, seconds.stepByHand],
] as const;
printTable([
  ['Hearts', 'script, µs', 'defineGame, µs', 'times as long'],
  ...rows.map(([name, script, byHand]) => [name, figure(script * 1e6), figure(byHand * 1e6), figure(script / byHand)]),
]);
const growth = seconds.run1000 / seconds.run100;
console.log(
  `  A step of a playout takes ${figure(seconds.run100 * 1e6)} µs in a run of 100 questions, and ${figure(growth)} times that in one of 1,000`,
);

const run = { games: 200, rng };
const [ours, theirs] = [
  simulate(scripted, { ...run, policy: cautious }),
  simulate(heartsByHand, { ...run, policy: cautiousByHand }),
];
confirm('both forms of Hearts give the same scores', isDeepStrictEqual(ours.meanScores, theirs.meanScores));
for (const [name, script, byHand] of rows.slice(0, 2))
  target(`to ${name} takes at most twice as long`, script <= 2 * byHand);
target('step takes at most five times as long', seconds.stepScript <= 5 * seconds.stepByHand);
// Two runs of the same code differ by about 5%.
target('a step of a playout costs no more in the longer run', growth <= 1.05);
