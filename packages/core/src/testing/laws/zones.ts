// The law that a script's cards move only through its calls. The interpreter enforces it, and this file finds the line
// of the rule that broke it.

import { messageOf } from '../../api/errors.js';
import type { Rules } from '../../game/rules.js';
import { createDice } from '../../random/dice.js';
import { LAWS, lawOfScriptError } from '../../runner/laws.js';
import { type Recording, replayDraws } from '../recording.js';
import type { Move } from '../trace.js';
import { placeOf } from '../violation.js';

/**
 * Describes an error from a script's setup or step, with the line of the rule that is at fault. `before` is `undefined`
 * for the setup.
 */
export function describeScriptError(
  rules: Rules,
  thrown: unknown,
  before: unknown,
  { seat, action }: Move,
  recording: Recording,
): string {
  let blamed = thrown;
  try {
    if (lawOfScriptError(thrown) === LAWS.zones)
      rules.script!.playGuarded(createDice(replayDraws(recording)), before, seat, action);
  } catch (atTheWrite) {
    blamed = atTheWrite;
  }
  return `${messageOf(thrown)}${placeOf(blamed)}`;
}
