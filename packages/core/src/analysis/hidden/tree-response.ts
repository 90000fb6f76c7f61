// The policy of a best response that was found in a tree. That tree has only the histories that the others' policies
// lead to. In any other history they are taken to have slipped, and to play their policies from there on.
import type { Policy } from '../../engine/game.js';
import type { Runner } from '../../engine/runner.js';
import { isBeyondSolving } from '../exact/unsolvable.js';
import { bestResponseIn, type SequenceForm } from './sequence-form.js';
import { sightOf, writeStrategy } from './strategy.js';
import { type MixFinder, mixFinder, seenBy } from './strategy-policy.js';
import { buildTree, type Slips } from './tree.js';

/** Plays the best response in `form`. `onGuess` is called if it has to play at random, for want of any tree. */
export function responsePolicy(
  runner: Runner,
  form: SequenceForm,
  policies: readonly Policy[],
  maxStates: number | undefined,
  onGuess: () => void,
): Policy {
  const { seat } = form.deciders[0]!;
  const finderIn = (tree: SequenceForm): MixFinder =>
    mixFinder(runner, writeStrategy(runner, tree.deciders, [bestResponseIn(tree, 0).behaviour], false));

  function afterSlips(slips: Slips): MixFinder | null {
    if (!form.complete) return null;
    try {
      return finderIn(buildTree(runner, [seat], policies, { maxStates }, slips));
    } catch (thrown) {
      if (isBeyondSolving(thrown)) return null;
      throw thrown;
    }
  }

  let expected: MixFinder | undefined;
  let anySlips: MixFinder | null | undefined;
  const answers = new Map<string, unknown>();

  return (_, context) => {
    const moments = seenBy(runner, runner.config, context);
    expected ??= finderIn(form);
    const known = expected(seat, moments, 'reordered');
    if (known) return known[0]![0];

    const along = moments.map(sightOf).map(String);
    const key = along.join('\n');
    if (!answers.has(key)) {
      let mix = afterSlips({ along })?.(seat, moments, 'reordered');
      // A match whose seats acted in another order fits no tree step by step, so it is looked up in the whole one.
      if (!mix && runner.namesSeats) {
        if (anySlips === undefined) anySlips = afterSlips({});
        mix = (anySlips ?? expected)(seat, moments, 'nearest');
      }
      answers.set(key, mix?.[0]![0]);
    }
    if (answers.get(key) !== undefined) return answers.get(key);
    onGuess();
    return context.dice.pick(context.actions, 'random action');
  };
}
