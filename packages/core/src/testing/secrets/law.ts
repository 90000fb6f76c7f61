// Noninterference: where two games differ only in what is secret from a seat, that seat must observe the same in both.
// The second game, a twin, is really played, beside the first, for as long as some viewer cannot tell them apart.
import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { valueAt } from '../../json/tree.js';
import { rollingWith } from '../../random/call.js';
import { createDice } from '../../random/dice.js';
import { createRng, openRng } from '../../random/rng.js';
import { LAWS } from '../../runner/laws.js';
import type { LawOptions } from '../options.js';
import type { Findings } from '../report.js';
import type { Played } from '../trial.js';
import { attempt, firstDifference, Violation } from '../violation.js';
import { twinComparer } from './compare-twin.js';
import { declaredSecrets } from './declared.js';
import { type Observe, observer, tellApart, viewersOf } from './observe.js';
import { advanceTwin, newTwins, type Step, type Twin } from './twins.js';

/** How many twins are played on beside a game. */
const MAX_TWINS = 5;

/** Checks each step of a game in turn. With no seed it tries every twin of a step, and with one, a few. */
export function secretsLaw(
  rules: Rules,
  options: LawOptions,
  findings: Findings,
  seed: number | undefined,
): (step: Played) => void {
  if (!options.secrets) return () => {};
  const keptFrom = declaredSecrets(rules, options.secrets);
  const observe = observer(rules);
  const compare = twinComparer(rules, observe, keptFrom, options, findings);
  const stream = openRng(createRng(seed ?? 0));
  const dice = createDice(rollingWith(stream));
  let twins: Twin[] = [];
  let number = 0;

  function survivor(step: Step, twin: Twin): Twin[] {
    checkUndo(rules, observe, step, twin);
    const viewers = twin.viewers.filter((viewer) => compare(step, twin, viewer));
    return viewers.length > 0 ? [{ ...twin, viewers }] : [];
  }

  /** The twin of a regression test stands for the state before its one step, or for the state after it. */
  function givenTwins(step: Step, state: unknown): Twin[] {
    const { before, seat, action, ran } = step;
    const twin = {
      before,
      seat,
      action,
      ran: { ...ran, state },
      viewers: viewersOf(rules),
      origin: () => 'the state is the given twin',
    };
    if (before === undefined) return [twin];
    const viewers = twin.viewers.filter((viewer) =>
      attempt(() => equal(rules.view(before, viewer), rules.view(state, viewer))),
    );
    return [...advanceTwin(rules, { ...twin, viewers }, step), twin];
  }

  return (played) => {
    [twins, number] = played.before === undefined ? [[], 0] : [twins, number + 1];
    const step = { ...played, number };
    const { state } = step.ran;
    for (const viewer of viewersOf(rules)) {
      for (const path of keptFrom(state, viewer)) if (holdsSomething(valueAt(state, path))) findings.kept(path, viewer);
    }

    if (seed === undefined && options.twin !== undefined)
      for (const twin of givenTwins(step, options.twin)) survivor(step, twin);
    twins = twins.flatMap((twin) => advanceTwin(rules, twin, step)).flatMap((twin) => survivor(step, twin));
    for (const born of newTwins(rules, step, seed === undefined ? undefined : dice)) {
      for (const twin of survivor(step, born)) {
        // Old twins mostly keep their place, so that a leak late in a game is found too.
        if (twins.length < MAX_TWINS) twins.push(twin);
        else if (dice.chance(1, 4)) twins[dice.int(0, MAX_TWINS - 1)] = twin;
      }
    }
  };
}

function holdsSomething(value: unknown): boolean {
  return typeof value === 'object' ? value !== null && Object.values(value).some(holdsSomething) : true;
}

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
