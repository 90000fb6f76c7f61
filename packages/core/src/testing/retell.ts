// Plays the counterexample of `prove` again, to tell it as a failed check is told.
import { runOnDraft, runSetup } from '../engine/draft-runner.js';
import type { Game, Playthrough } from '../engine/game.js';
import { runnerOf } from '../engine/runner.js';
import { everyMove } from '../engine/successors.js';
import { escapeControls } from '../json/show.js';
import type { Draw } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { notingItems } from './drawn-items.js';
import { tellStep } from './story.js';
import { lenient, type Taped, taping } from './tape.js';
import { messageWithPlace } from './thrown-at.js';

/** The lines for the setup, and then for each step. With `from`, the steps start there, and the setup has no lines. */
export function retell(game: Game, { law, setup, steps }: Playthrough & { law: string }, from?: unknown): string[][] {
  const runner = runnerOf(game);
  const told: string[][] = from === undefined ? [] : [[]];
  let state = from;

  function play(draws: readonly Draw[], run: (dice: Dice) => { state: unknown }): void {
    const tape: Taped[] = [];
    let used = 0;
    let after: unknown;
    const source = lenient(() => draws[used++]);
    try {
      after = run(notingItems(createDice(taping(source, tape)), tape)).state;
    } finally {
      told.push(tellStep(tape, state, after));
    }
    state = after;
  }

  try {
    if (from === undefined) play(setup, (dice) => runSetup(runner, dice));
    for (const { seat, action, draws } of steps) play(draws, (dice) => runOnDraft(runner, state, action, dice, seat));
    // No step threw, but a rule that is asked about the last state may.
    if (Object.hasOwn(runner.invariants, law)) runner.invariants[law]!(state, runner.config);
    else if (!runner.outcome(state)) everyMove(runner, state);
  } catch (thrown) {
    told.at(-1)!.push(...`A rule threw: ${messageWithPlace(thrown)}`.split('\n'));
  }
  return told.map((lines) => lines.map(escapeControls));
}
