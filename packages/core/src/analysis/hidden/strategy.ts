// The stored format of a strategy, with its writer and reader. For each seat, a strategy holds the tree of that seat's
// observation histories, with a mix of actions wherever the seat chooses.

import { RollstepError } from '../../api/errors.js';
import type { SeenMoment } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import { canonical } from '../../json/canonical.js';
import { cloneValidJson } from '../../json/clone-valid.js';
import { differences } from '../../json/compare.js';
import { hashJson } from '../../json/hash.js';
import { show, showPath } from '../../json/show.js';
import { isRecord } from '../../json/tree.js';
import type { Decisions } from './sequence-form.js';

const FORMAT = 1;

/** A step as one seat saw it, with the action, each event and the view replaced by their hashes. */
export type Sight = readonly [seat: number | null, action: string, events: readonly string[], view: string];

/** The actions to choose among at random: each one's index in the strategy's `actions`, with its weight. */
export type Mix = readonly (readonly [action: number, weight: number])[];

/**
 * An observation history as it is stored: the index of its parent (-1 for the setup), the index of its last step in
 * `sights`, how that step was played (`ALONE`, `OPENS` or `GOES_ON`), and the mix if the seat chooses there.
 */
type StoredHistory = readonly [parent: number, sight: number, round: number, mix?: Mix];

export interface Strategy {
  readonly rollstep: 'strategy';
  readonly format: number;
  readonly game: string;
  readonly version: number;
  readonly config: unknown;
  /** Whether the whole tree was solved. An incomplete strategy plays at random in a history that it does not know. */
  readonly complete: boolean;
  /** Warnings for anybody who measures the strategy. Only a strategy that did not converge has them. */
  readonly warnings?: readonly string[];
  readonly actions: readonly unknown[];
  readonly sights: readonly Sight[];
  readonly seats: readonly (readonly StoredHistory[])[];
  /** The hash of all the other members, which reveals a damaged strategy. */
  readonly hash: string;
}

export function sightOf({ seat, action, events, view }: Omit<SeenMoment, 'step'>): Sight {
  return [seat, hashJson(action), events.map((event) => hashJson(event ?? null)), hashJson(view ?? null)];
}

/** Writes the strategy that gives each decider's sequences the whole-number weights in `weights`. */
export function writeStrategy(
  rules: Rules,
  deciders: readonly Decisions[],
  weights: readonly Float64Array[],
  complete: boolean,
  warnings: readonly string[] = [],
): Strategy {
  const [actions, sights] = [uniqueList<unknown>(), uniqueList<Sight>()];
  const seats = Array.from({ length: rules.seats }, (): StoredHistory[] => []);
  for (const [decider, { seat, observations, infoSets }] of deciders.entries()) {
    const [histories, indexes] = [seats[seat]!, new Map([[-1, -1]])];
    function indexOf(id: number): number {
      if (indexes.has(id)) return indexes.get(id)!;
      const link = observations.linkAt(id);
      indexes.set(
        id,
        histories.push([indexOf(link.parent), sights.indexOf(sightOf(link)), observations.rounds[id]!]) - 1,
      );
      return indexes.get(id)!;
    }
    for (const { history, actions: listed, first } of infoSets) {
      const mix = listed.flatMap((action, at) => {
        const weight = weights[decider]![first + at]!;
        return weight > 0 ? [[actions.indexOf(action), weight] as const] : [];
      });
      const index = indexOf(history);
      const [parent, sight, round] = histories[index]!;
      histories[index] = [parent, sight, round, mix];
    }
  }
  const { id: game, version, config } = rules;
  const body = {
    rollstep: 'strategy',
    format: FORMAT,
    game,
    version,
    config,
    complete,
    ...(warnings.length > 0 && { warnings }),
    actions: actions.items,
    sights: sights.items,
    seats,
  } as const;
  return { ...body, hash: hashJson(body) };
}

/** Makes a list without duplicates. `indexOf` returns an item's index, and adds the item first if it is new. */
function uniqueList<Item>(): { items: Item[]; indexOf(item: Item): number } {
  const [items, indexes] = [[] as Item[], new Map<string, number>()];
  function indexOf(item: Item): number {
    const text = Array.isArray(item) ? JSON.stringify(item) : canonical(item);
    if (!indexes.has(text)) indexes.set(text, items.push(item) - 1);
    return indexes.get(text)!;
  }
  return { items, indexOf };
}

/**
 * Validates a stored strategy against the rules and returns a copy. It throws `invalid-argument`, naming the cause, for
 * anything else.
 */
export function readStrategy(rules: Rules, given: unknown): Strategy {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-argument', `${problem}.`);
  };
  const cloned = cloneValidJson(given, 'strategy');
  if (!cloned.ok) return refuse(`This strategy is damaged: ${cloned.problem}`);
  if (!isRecord(cloned.value) || cloned.value.rollstep !== 'strategy')
    return refuse(`Expected what equilibrium's strategy() gives, parsed from its JSON; got ${show(given)}`);
  const { hash, ...body } = cloned.value as unknown as Strategy;
  if (Number.isInteger(body.format) && body.format > FORMAT)
    refuse(`This strategy has format ${show(body.format)}, and this rollstep reads format ${FORMAT}. Upgrade rollstep`);
  if (body.game !== rules.id) refuse(`This strategy is for the game ${show(body.game)}, not for ${rules.id}`);
  if (body.version !== rules.version)
    refuse(
      `This strategy is for version ${show(body.version)} of ${rules.id}, not for version ${rules.version}. Solve it again`,
    );
  const otherConfig = configFault(body.config, rules.config);
  if (otherConfig) refuse(otherConfig);
  if (hash !== hashJson(body)) refuse('This strategy is damaged: it does not match its hash. Solve the game again');
  return { ...body, hash };
}

/**
 * Describes how the config in play differs from the one that a strategy was solved for, or returns undefined if they
 * are equal.
 */
export function configFault(solved: unknown, played: unknown): string | undefined {
  const [found] = differences(solved, played, ['config']);
  return (
    found &&
    `This strategy is for another config: ${showPath(found.path)} is ${show(found.before)} in it, and ${show(found.after)} in the game`
  );
}
