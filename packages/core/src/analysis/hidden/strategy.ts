// A strategy as data: for each seat, the tree of what it may have seen, with a mix of actions wherever it chooses.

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

/** A step as a seat saw it, in hashes. */
export type Sight = readonly [seat: number | null, action: string, events: readonly string[], view: string];

/** Each action's place in the strategy's list, with its weight. */
export type Mix = readonly (readonly [action: number, weight: number])[];

/** A history: the place of the one before or -1, the place of its last sight, how that step was played, and any mix. */
export type StoredHistory = readonly [parent: number, sight: number, round: number, mix?: Mix];

export interface Strategy {
  readonly rollstep: 'strategy';
  readonly format: number;
  readonly game: string;
  readonly version: number;
  readonly config: unknown;
  /** If not, a history that it does not know is played at random. */
  readonly complete: boolean;
  /** Only in a strategy that did not converge: what to tell anybody who measures it. */
  readonly warnings?: readonly string[];
  readonly actions: readonly unknown[];
  readonly sights: readonly Sight[];
  readonly seats: readonly (readonly StoredHistory[])[];
  /** Of all the rest. */
  readonly hash: string;
}

export function sightOf({ seat, action, events, view }: Omit<SeenMoment, 'step'>): Sight {
  return [seat, hashJson(action), events.map((event) => hashJson(event ?? null)), hashJson(view ?? null)];
}

/** The strategy that gives each decider's sequences these whole-number weights. */
export function writeStrategy(
  rules: Rules,
  deciders: readonly Decisions[],
  weights: readonly Float64Array[],
  complete: boolean,
  warnings: readonly string[] = [],
): Strategy {
  const [actions, sights] = [listing<unknown>(), listing<Sight>()];
  const seats = Array.from({ length: rules.seats }, (): StoredHistory[] => []);
  for (const [decider, { seat, knowledge, infoSets }] of deciders.entries()) {
    const [histories, places] = [seats[seat]!, new Map([[-1, -1]])];
    function placeOf(id: number): number {
      if (places.has(id)) return places.get(id)!;
      const link = knowledge.linkAt(id);
      places.set(id, histories.push([placeOf(link.parent), sights.placeOf(sightOf(link)), knowledge.rounds[id]!]) - 1);
      return places.get(id)!;
    }
    for (const { history, actions: listed, first } of infoSets) {
      const mix = listed.flatMap((action, at) => {
        const weight = weights[decider]![first + at]!;
        return weight > 0 ? [[actions.placeOf(action), weight] as const] : [];
      });
      const place = placeOf(history);
      const [parent, sight, round] = histories[place]!;
      histories[place] = [parent, sight, round, mix];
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

function listing<Item>(): { items: Item[]; placeOf(item: Item): number } {
  const [items, places] = [[] as Item[], new Map<string, number>()];
  function placeOf(item: Item): number {
    const text = Array.isArray(item) ? JSON.stringify(item) : canonical(item);
    if (!places.has(text)) places.set(text, items.push(item) - 1);
    return places.get(text)!;
  }
  return { items, placeOf };
}

/** A private copy of a strategy for these rules. Anything else throws `invalid-argument`, and says what it is. */
export function readStrategy(rules: Rules, given: unknown): Strategy {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-argument', `${problem}.`);
  };
  const adopted = cloneValidJson(given, 'strategy');
  if (!adopted.ok) return refuse(`This strategy is damaged: ${adopted.problem}`);
  if (!isRecord(adopted.value) || adopted.value.rollstep !== 'strategy')
    return refuse(`Expected what equilibrium's strategy() gives, parsed from its JSON; got ${show(given)}`);
  const { hash, ...body } = adopted.value as unknown as Strategy;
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

/** How the config in play differs from a strategy's, if it does. */
export function configFault(solved: unknown, played: unknown): string | undefined {
  const [found] = differences(solved, played, ['config']);
  return (
    found &&
    `This strategy is for another config: ${showPath(found.path)} is ${show(found.before)} in it, and ${show(found.after)} in the game`
  );
}
