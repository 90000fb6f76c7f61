// The law that no seat sees another seat's secrets, tested as noninterference (Goguen and Meseguer, 1982): if two games
// differ only in what is secret from a viewer, that viewer must observe the same in both.
//
// The second game of such a pair is called a twin. It diverges from the real game at one draw or one choice, and is
// then played with the same actions and draws for as long as some viewer cannot distinguish the two. Twins are sampled,
// so a pass is evidence and no proof.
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
import type { Played } from '../trace.js';
import { attempt, firstDifference, Violation } from '../violation.js';
import { twinComparer } from './compare-twin.js';
import { declaredSecrets } from './declared.js';
import { distinguish, type Observe, observer, viewersOf } from './observe.js';
import { scriptComparer } from './script-twin.js';
import { advanceTwin, newTwins, type Step, type Twin } from './twins.js';

/** The most alternative games (twins) that are played alongside one real game at a time. */
const MAX_TWINS = 5;

/**
 * Returns a check to call on each step of a game, in order. With a seed it compares a few random alternatives to each
 * step, and without one it compares them all.
 */
export function secretsLaw(
  rules: Rules,
  options: LawOptions,
  findings: Findings,
  seed: number | undefined,
): (step: Played) => void {
  // A script's zones are secrets too. They can fail only an undo, and their warnings need the report of `checkGame`.
  const checksZones =
    rules.script?.zones.some(({ seenBy }) => seenBy !== 'everyone') &&
    (seed !== undefined || rules.definition.hidden?.undoable !== undefined);
  if (!options.secrets && !checksZones) return () => {};
  const hiddenPaths = declaredSecrets(rules, options.secrets ?? (() => []));
  const observe = observer(rules);
  const script = rules.script && scriptComparer(rules, observe, hiddenPaths, options, findings);
  const compare = script?.compare ?? twinComparer(rules, observe, hiddenPaths, options, findings);
  const stream = openRng(createRng(seed ?? 0));
  const dice = createDice(rollingWith(stream));
  let twins: Twin[] = [];
  let number = 0;

  /**
   * Checks a step against one alternative game, and returns that game only if some viewer still cannot distinguish it.
   */
  function survivor(step: Step, twin: Twin): Twin[] {
    checkUndo(rules, observe, step, twin);
    const viewers = twin.viewers.filter((viewer) => compare(step, twin, viewer));
    return viewers.length > 0 ? [{ ...twin, viewers }] : [];
  }

  /**
   * Builds alternative games from the `twin` option of a regression test. That state may stand for the one before the
   * step or the one after it, so both readings are tried. For a script it is always the one before.
   */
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
    if (before === undefined) return script ? [] : [twin];
    const viewers = twin.viewers.filter((viewer) =>
      attempt(() => equal(rules.view(before, viewer), rules.view(state, viewer))),
    );
    return [...advanceTwin(rules, { ...twin, viewers }, step), ...(script ? [] : [twin])];
  }

  return (played) => {
    [twins, number] = played.before === undefined ? [[], 0] : [twins, number + 1];
    const step = { ...played, number };
    const { state } = step.ran;
    script?.beginStep(step);
    for (const viewer of viewersOf(rules)) {
      for (const path of hiddenPaths(state, viewer))
        if (holdsSomething(valueAt(state, path))) findings.kept(path, viewer);
    }

    if (seed === undefined && options.twin !== undefined)
      for (const twin of givenTwins(step, options.twin)) survivor(step, twin);
    twins = twins.flatMap((twin) => advanceTwin(rules, twin, step)).flatMap((twin) => survivor(step, twin));
    for (const candidate of newTwins(rules, step, seed === undefined ? undefined : dice)) {
      for (const twin of survivor(step, candidate)) {
        // A new alternative game seldom replaces an old one, so that leaks that show only late in a game are found too.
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
 * Throws if a step may be undone although the player learned something hidden from it, which means that the player can
 * now distinguish the alternative game `twin` from the real one. What a player reveals to others harms only that
 * player, and is no reason to forbid the undo.
 */
function checkUndo(rules: Rules, observe: Observe, step: Step, twin: Twin): void {
  const { before, action, recording } = step;
  if (!rules.hidden || twin.before === before || recording.length > 0 || !rules.undoable(action, before)) return;
  const seat = step.seat ?? rules.actor(before);
  if (!twin.viewers.includes(seat)) return;
  const verdicts = (game: Step | Twin): unknown =>
    frozenCopy({ outcome: rules.outcome(game.ran.state), undoable: rules.undoable(action, game.before) });
  const learnt = attempt(
    () => firstDifference(verdicts(step), verdicts(twin)) ?? distinguish(observe(step, seat), observe(twin, seat)),
  );
  if (!learnt) return;
  const lines = [
    `undoable lets seat ${seat} take back ${show(action)}, by which it can tell two games apart: ${learnt}.`,
    `In the other game, ${twin.origin()}.`,
  ];
  throw new Violation(LAWS.secrets, lines.join('\n'), twin.before);
}
