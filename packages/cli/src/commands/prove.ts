// `rollstep prove` checks a game's invariants in every reachable state, and prints a shortest game that breaks one.
import type { Command } from 'commander';
import { prove } from 'rollstep/analysis';
import { describeCounterexample, shortfallOf } from 'rollstep/internal';
import { addExploreFlags, type ExactFlags, withExactOptions } from '../input/exact.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart } from '../input/start-state.js';
import { causeOf, count } from '../output/figures.js';
import { print, printJson } from '../output/terminal.js';

export function proveCommand(program: Command): void {
  const examples = ['dragon --set player.maxHealth=30', './my-game.ts --max-states 100000 --json'];
  addExploreFlags(gameCommand(program, 'prove', "check a game's invariants in every reachable state", examples)).action(
    async (name: string, flags: ExactFlags) => {
      const { game, start } = await loadWithStart(name, flags);
      const proof = withExactOptions(
        start,
        flags,
        (options) => prove(game, options),
        ({ holds }) => holds,
      );
      const { holds, complete, states, counterexample } = proof;
      if (!holds) process.exitCode = 1;
      if (flags.json) return printJson(proof);

      if (counterexample) {
        const { law, setup, steps } = counterexample;
        const titles = [
          `setup, draws ${JSON.stringify(setup)}`,
          ...steps.map(
            ({ seat, action, draws }, index) =>
              `step ${index + 1}: ${seat === undefined ? '' : `seat ${seat}: `}${JSON.stringify(action)}, draws ${JSON.stringify(draws)}`,
          ),
        ];
        const details = describeCounterexample(game, counterexample, start?.state);
        print(`${game.id} breaks "${law}". A shortest game that does:`);
        for (const [index, title] of titles.entries()) print([`  ${title}`, ...(details[index] ?? [])].join('\n    '));
      } else if (complete) {
        print(
          `Proved: no reachable state of ${game.id} is a dead end or breaks an invariant (${count(states, 'state')} in play, and every ending).`,
        );
      } else {
        const shortfall = shortfallOf(proof);
        print(
          `Not proved: the search was cut short after ${count(states, 'state')} of ${game.id}, with no fault in them, since ${causeOf(shortfall)}.`,
        );
        for (const warning of shortfall.loops) print(`\nWarning: ${warning}`);
      }
    },
  );
}
