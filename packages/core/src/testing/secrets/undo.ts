import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { firstDifference } from '../laws/first-difference.js';
import { attempt, Violation } from '../violation.js';
import { type Observe, tellApart } from './observe.js';
import type { Step, Twin } from './twins.js';

/**
 * Throws if a step may be undone, and lets its own seat tell a twin from the real game, which until then it could not.
 * What a seat shows to the others is its own loss, and no reason to refuse it an undo.
 */
export function checkUndo(rules: Rules, observe: Observe, step: Step, twin: Twin): void {
  const { before, action, tape } = step;
  if (!rules.hidden || twin.before === before || tape.length > 0 || !rules.undoable(action, before)) return;
  const seat = step.seat ?? rules.actor(before);
  if (!twin.viewers.includes(seat)) return;
  const verdicts = (game: Step | Twin): unknown =>
    frozenCopy({ outcome: rules.outcome(game.ran.state), undoable: rules.undoable(action, game.before) });
  const learnt = attempt(
    () => firstDifference(verdicts(step), verdicts(twin)) ?? tellApart(observe(step, seat), observe(twin, seat)),
  );
  if (!learnt) return;
  const lines = [
    `undoable lets seat ${seat} take back ${show(action)}, by which it can tell two games apart: ${learnt}.`,
    `In the other game, ${twin.origin()}.`,
  ];
  throw new Violation(LAWS.secrets, lines.join('\n'), twin.before);
}
