// Noninterference: where two states differ only in what is secret from a seat, that seat must see the same of both.
import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import type { Ran } from '../../engine/runners.js';
import { RollstepError } from '../../error.js';
import { differences, equal } from '../../json/compare.js';
import { readPath, valueAt, withValueAt } from '../../json/json.js';
import { showPath } from '../../json/show.js';
import { extreme, type Tape } from '../tape.js';
import { Violation } from '../violation.js';
import { firstDifference } from './first-difference.js';

const MAX_VALUES = 8;
const MAX_VARIED_DRAWS = 24;

export interface SecretsLaw {
  /** Notes a state's secrets, to put them into later states. */
  remember(state: unknown): void;
  /** `rerun` plays the same step from another state or with other dice. A setup has no `before`. */
  check(before: unknown, tape: Tape, ran: Ran, rerun: (before: unknown, tape: Tape) => Ran, reveals: boolean): void;
}

export function secretsLaw(rules: Rules, secrets: (state: unknown, seat: number) => readonly string[]): SecretsLaw {
  const seats = [...Array(rules.seats).keys()];
  const viewEvent = rules.definition.hidden?.viewEvent ?? ((event: unknown): unknown => event);
  const seen = new Map<string, unknown[]>();

  function secretsOf(state: unknown, owners: readonly number[]): string[][] {
    const paths = owners.flatMap((seat) => secrets(state, seat)).map(readPath);
    const missing = paths.find((path) => valueAt(state, path) === undefined);
    if (!missing) return paths;
    throw new RollstepError('invalid-argument', `secrets names ${missing.join('.')}, and the state has no such path.`);
  }

  // A secret is swapped only for one of its length: how many cards a hand holds is rarely hidden.
  function slotOf(state: unknown, path: string[]): string {
    const value = valueAt(state, path);
    return `${path.join('.')} ${Array.isArray(value) ? value.length : value === null}`;
  }

  function remember(state: unknown): void {
    for (const path of secretsOf(state, seats)) {
      const values = seen.get(slotOf(state, path)) ?? [];
      const value = valueAt(state, path);
      if (values.length < MAX_VALUES && !values.some((other) => equal(other, value)))
        seen.set(slotOf(state, path), [...values, value]);
    }
  }

  function swaps(state: unknown): unknown[] {
    return secretsOf(state, seats).flatMap((path) => {
      const others = (seen.get(slotOf(state, path)) ?? []).filter((value) => !equal(value, valueAt(state, path)));
      return others.slice(0, 3).map((value) => withValueAt(state, path, value));
    });
  }

  function compare(real: Ran, other: Ran, twin: unknown): void {
    const changed = Array.from(differences(real.state, other.state), ({ path }) => path);
    for (const viewer of changed.length > 0 ? [null, ...seats] : []) {
      const owners = seats.filter((seat) => seat !== viewer);
      const kept = secretsOf(real.state, owners);
      if (!changed.every((path) => kept.some((secret) => secret.every((key, at) => key === String(path[at])))))
        continue;

      const sight = ({ state, events }: Ran): unknown => ({
        view: rules.view(state, viewer),
        events: events.map((event) => viewEvent(event, viewer, rules.config)).filter((event) => event !== null),
      });
      const leak = attempt(() => firstDifference(sight(real), sight(other)));
      const who = viewer === null ? 'a spectator' : `seat ${viewer}`;
      if (leak)
        throw new Violation(
          LAWS.secrets,
          `Two games differ only in ${showPath(changed[0]!)}, and ${who} can tell: ${leak}.`,
          twin,
        );
    }
  }

  function check(
    before: unknown,
    tape: Tape,
    ran: Ran,
    rerun: (before: unknown, tape: Tape) => Ran,
    reveals: boolean,
  ): void {
    remember(ran.state);
    for (const state of swaps(ran.state)) compare({ ...ran, events: [] }, { state, events: [] }, state);
    if (reveals) return;

    const variations = [
      ...(before === undefined ? [] : swaps(before)).map((from) => ({ from, dice: tape, twin: from })),
      ...redrawn(tape).map((dice) => ({ from: before, dice, twin: undefined })),
    ];
    for (const { from, dice, twin } of variations) {
      const other = attempt(() => rerun(from, dice));
      if (other) compare(ran, other, twin);
    }
  }

  return { remember, check };
}

/** Tapes that differ from this one in a single draw. A shuffle has its first or its last two places swapped. */
function redrawn(tape: Tape): Tape[] {
  return tape.slice(0, MAX_VARIED_DRAWS).flatMap(({ call, value }, at) => {
    const others =
      typeof value === 'object'
        ? [0, value.length - 2].map((place) => value.toSpliced(place, 2, ...value.slice(place, place + 2).toReversed()))
        : [extreme(call, 'low'), extreme(call, 'high')];
    return others.filter((other) => !equal(other, value)).map((other) => tape.with(at, { call, value: other }));
  });
}

/** A swapped secret can make a state that no game reaches, and rules may rightly throw on one. */
function attempt<Value>(rule: () => Value): Value | undefined {
  try {
    return rule();
  } catch {
    return undefined;
  }
}
