import type { Game, GameTypes, Policy } from '../../engine/game.js';
import { isPartial } from '../../engine/partial-history.js';
import { type Rules, rulesOf } from '../../engine/rules.js';
import { RollstepError } from '../../error.js';
import { frozenCopy } from '../../json/copy.js';
import { hashJson } from '../../json/hash-json.js';
import { nearestMix, tracer, treeOf } from './lookup.js';
import { configFault, readStrategy, type Sight, type Strategy } from './strategy.js';

/** The bot that plays a stored strategy. One that is damaged, or for another game, version or config, throws. */
export function strategyPolicy<T extends GameTypes>(game: Game<T>, strategy: unknown): Policy<T> {
  const rules = rulesOf(game);
  return policyOf(rules, readStrategy(rules, strategy));
}

/** The same, for a strategy that is known to be sound. */
export function policyOf(rules: Rules, strategy: Strategy): Policy {
  const tracers = strategy.seats.map((_, seat) => tracer(treeOf(strategy, seat)));
  const actions = frozenCopy(strategy.actions);
  const known = new Set([...actions.map(hashJson), ...strategy.sights.map(([, action]) => action)]);
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-argument', `${problem}.`);
  };

  return (_, context) => {
    const { history, seat, dice, config } = context;
    const otherConfig = config === rules.config ? undefined : configFault(strategy.config, config);
    if (otherConfig) refuse(otherConfig);
    if (!history || isPartial(history))
      return refuse(
        `A strategy of ${rules.id} needs its seat's history back to the setup, which a save, a from and a playout do not have. ` +
          'Go on from a replay of the whole log, or use a policy that needs only its view',
      );
    const path = tracers[seat]!(history());
    const start = rules.namesSeats ? path[0]?.exact : undefined;
    const sights = (): Sight[] => path.map(({ sight }) => sight);
    const mix = path.at(-1)?.exact?.mix ?? (start && nearestMix(start, sights(), seat, known));
    if (mix)
      return actions[
        mix[
          mix.length === 1
            ? 0
            : dice.weighted(
                mix.map(([, weight]) => weight),
                'strategy',
              )
        ]![0]
      ];
    if (!strategy.complete) return dice.pick(context.actions, 'random action');
    return refuse(
      `This strategy does not know the history of seat ${seat}. If the rules of ${rules.id} have changed, solve it again`,
    );
  };
}
