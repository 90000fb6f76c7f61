import type { Rules } from '../../engine/rules.js';
import type { StateSpace } from './explore/state-space.js';

/** For bounds that have stayed apart: whether a loop of dice may be why, and how to mend it. */
export function loopWarnings({ runner, loops }: StateSpace): string[] {
  if (loops.loop === undefined) return [];
  return [
    `The draw ${loops.loop} of ${runner.id} is in a loop, and up to ${loops.mostLeft.toPrecision(2)} of a step's chance was ` +
      'too unlikely to follow. It could have any score in scoreRange. Make each reroll a step of its own, or narrow the range.',
  ];
}

/** For a game with no `hidden`: what best play sees, and a player probably would not. */
export function peekWarnings({ id }: Rules, shuffled: string | undefined, severalActors: boolean): string[] {
  const shuffles =
    `${id} calls ${shuffled} and has no hidden, so best play sees whatever the state keeps of the shuffled order. ` +
    'If a player could not, keep the deck as a pile and draw from it with take or deal.';
  const inOrder =
    `${id} has several actors at once and no hidden, so the lowest seat acts first and the others see what it did. ` +
    'If they choose in secret, give the game hidden.';
  return [...(shuffled === undefined ? [] : [shuffles]), ...(severalActors ? [inOrder] : [])];
}
