import { createDice, type Dice } from '../../random/dice.js';
import { playTape, type Tape, type Taped, taping } from '../tape.js';
import { messageWithPlace } from '../thrown-at.js';
import { Violation } from '../violation.js';
import { firstDifference } from './first-difference.js';

/** Runs a step again on its tape, and demands the same draws and the same result. */
export function repeat(law: string, how: string, tape: Tape, expected: object, run: (dice: Dice) => object): void {
  const again: Taped[] = [];
  let result: object;
  try {
    result = run(createDice(taping(playTape(tape), again)));
  } catch (thrown) {
    throw new Violation(law, `${how}. Only the second run threw: ${messageWithPlace(thrown)}`, undefined, thrown);
  }
  const differs = firstDifference(expected, result) ?? firstDifference({ draws: tape }, { draws: again });
  if (differs) throw new Violation(law, `${how}: ${differs}.`);
}
