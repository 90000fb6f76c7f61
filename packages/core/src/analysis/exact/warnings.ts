import type { StateSpace } from './explore/state-space.js';

/** For bounds that have stayed apart: whether a loop of dice may be why, and how to mend it. */
export function loopWarnings({ runner, loops }: StateSpace): string[] {
  if (loops.loop === undefined) return [];
  return [
    `The draw ${loops.loop} of ${runner.id} is in a loop, and up to ${loops.mostLeft.toPrecision(2)} of a step's chance was ` +
      'too unlikely to follow. It could have any score in scoreRange. Make each reroll a step of its own, or narrow the range.',
  ];
}
