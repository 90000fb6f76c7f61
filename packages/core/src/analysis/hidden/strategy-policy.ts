import type { Game, GameTypes, Policy, PolicyContext, SeenMoment } from '../../engine/game.js';
import { isPartial } from '../../engine/partial-history.js';
import { withWarnings } from '../../engine/policy-warnings.js';
import { type Rules, rulesOf } from '../../engine/rules.js';
import { isSeat } from '../../engine/turn-rules.js';
import { RollstepError } from '../../error.js';
import { frozenCopy } from '../../json/copy.js';
import { hashJson } from '../../json/hash-json.js';
import { show } from '../../json/show.js';
import { type Likeness, nearestMix, tracer, treeOf } from './lookup.js';
import { configFault, readStrategy, type Sight, type Strategy } from './strategy.js';

/** The bot that plays a stored strategy. One that is damaged, or for another game, version or config, throws. */
export function strategyPolicy<T extends GameTypes>(game: Game<T>, strategy: unknown): Policy<T> {
  const rules = rulesOf(game);
  const read = readStrategy(rules, strategy);
  return withWarnings(policyOf(rules, read), read.warnings ?? []);
}

/** The same, for a strategy that is known to be sound. */
export function policyOf(rules: Rules, strategy: Strategy): Policy {
  const find = mixFinder(rules, strategy);
  return (_, context) => {
    const { seat, dice } = context;
    const mix = find(seat, seenBy(rules, strategy.config, context), 'nearest');
    if (mix) {
      const weights = mix.map(([, weight]) => weight);
      return mix[mix.length === 1 ? 0 : dice.weighted(weights, 'strategy')]![0];
    }
    if (!strategy.complete) return dice.pick(context.actions, 'random action');
    return refuse(
      `This strategy does not know the history of seat ${seat}. If the rules of ${rules.id} have changed, solve it again`,
    );
  };
}

/** Gives the actions that a strategy mixes after what a seat has seen, with their weights, if it knows a history so alike. */
export type MixFinder = (
  seat: number,
  moments: readonly SeenMoment[],
  likeness: Likeness,
) => (readonly [action: unknown, weight: number])[] | undefined;

export function mixFinder(rules: Rules, strategy: Strategy): MixFinder {
  const tracers = strategy.seats.map((_, seat) => tracer(treeOf(strategy, seat)));
  const actions = frozenCopy(strategy.actions);
  const known = new Set([...actions.map(hashJson), ...strategy.sights.map(([, action]) => action)]);
  return (seat, moments, likeness) => {
    const path = tracers[seat]!(moments);
    const start = rules.namesSeats ? path[0]?.exact : undefined;
    const sights = (): Sight[] => path.map(({ sight }) => sight);
    const mix = path.at(-1)?.exact?.mix ?? (start && nearestMix(start, sights(), seat, known, likeness));
    return mix?.map(([place, weight]) => [actions[place], weight]);
  };
}

/** The history of the seat that is asked. It refuses a context that a strategy solved for `solvedConfig` cannot answer. */
export function seenBy(
  rules: Rules,
  solvedConfig: unknown,
  { history, seat, config }: PolicyContext,
): readonly SeenMoment[] {
  const otherConfig = config === rules.config ? undefined : configFault(solvedConfig, config);
  if (otherConfig) refuse(otherConfig);
  if (!history || isPartial(history))
    return refuse(
      `A strategy of ${rules.id} needs its seat's history back to the setup, which a save, a from and a playout do not have. ` +
        'Go on from a replay of the whole log, or use a policy that needs only its view',
    );
  if (!isSeat(seat, rules.seats))
    refuse(`A strategy of ${rules.id} was asked for seat ${show(seat)}, which it has not`);
  return history();
}

function refuse(problem: string): never {
  throw new RollstepError('invalid-argument', `${problem}.`);
}
