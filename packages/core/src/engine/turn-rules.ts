import { equal } from '../json/compare.js';
import { show } from '../json/show.js';
import { brokenRule } from './broken-rule.js';
import type { Definition } from './definition.js';

/** Who may do what in a state that is known to be unfinished. Where `seat` is left out, it is the lowest actor. */
export interface TurnRules {
  /** Whether a step's seat does not follow from its state: the game has `actors` or `anytime`. */
  readonly namesSeats: boolean;
  /** Whether a `refuse` decides what is legal, and not the list of actions. */
  readonly refuses: boolean;
  /** The lowest actor. */
  readonly actor: (state: unknown) => number;
  /** Ascending, and never empty. */
  readonly actors: (state: unknown) => readonly number[];
  /** The actions of a seat that is an actor. */
  readonly actions: (state: unknown, seat?: number) => readonly unknown[];
  /** What any seat may also do. */
  readonly anytime: (state: unknown, seat: number) => readonly unknown[];
  /** Why an actor may not play a valid action. It knows nothing of `anytime`. */
  readonly refusal: (state: unknown, action: unknown, seat?: number) => string | undefined;
}

/** Whether a value is the number of one of that many seats. */
export function isSeat(value: unknown, seats: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < seats;
}

export function bindTurnRules(definition: Definition, config: unknown, seats: number): TurnRules {
  function actor(state: unknown): number {
    if (definition.actors) return actors(state)[0]!;
    const seat = definition.actor ? definition.actor(state, config) : 0;
    if (isSeat(seat, seats)) return seat;
    throw brokenRule(definition, `actor must return a seat from 0 to ${seats - 1}; got ${show(seat)}`);
  }

  function actors(state: unknown): readonly number[] {
    if (!definition.actors) return [actor(state)];
    const given = definition.actors(state, config);
    const sorted = Array.isArray(given) ? [...(given as number[])].sort((a, b) => a - b) : [];
    if (sorted.length > 0 && sorted.every((seat, at) => isSeat(seat, seats) && seat !== sorted[at - 1])) return sorted;
    const expected = `one or more different seats from 0 to ${seats - 1} until the game is over`;
    throw brokenRule(definition, `actors must return ${expected}; got ${show(given)}`);
  }

  function list(rule: string, listed: unknown): readonly unknown[] {
    if (Array.isArray(listed)) return listed;
    throw brokenRule(definition, `${rule} must return an array; got ${show(listed)}`);
  }

  const actions: TurnRules['actions'] = (state, seat = actor(state)) =>
    list('actions', definition.actions(state, config, seat));

  function refusal(state: unknown, action: unknown, seat = actor(state)): string | undefined {
    if (definition.refuse) {
      const reason = definition.refuse(state, action, config, seat);
      if (reason === undefined || typeof reason === 'string') return reason;
      throw brokenRule(definition, `refuse must return a reason as a string, or undefined; got ${show(reason)}`);
    }
    const legal = actions(state, seat);
    for (const listed of legal) if (equal(listed, action)) return undefined;
    return `${show(action)} is not legal now. Choose one of ${show(legal)}.`;
  }

  return {
    namesSeats: !!(definition.actors ?? definition.anytime),
    refuses: !!definition.refuse,
    actor,
    actors,
    actions,
    anytime: (state, seat) => (definition.anytime ? list('anytime', definition.anytime(state, config, seat)) : []),
    refusal,
  };
}
