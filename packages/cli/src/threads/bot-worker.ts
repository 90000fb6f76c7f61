// The worker on which a bot of `rollstep serve` thinks. It gets what the bot's seat may see, and never the match.
import { type Policy, type Rng, roll, type SeenMoment } from 'rollstep';
import { markPartialIf, restoreConfig, type StoredConfig } from 'rollstep/internal';
import { type GameModule, loadVersions } from '../input/game-module.js';
import { loadPolicies, type PolicyFlags } from '../input/policy.js';
import { serve } from './launcher.js';

/** A move to choose. A task with no `turn` only loads the policies. */
export interface BotTask {
  /** The modules of all the versions of the game, as `loadVersions` takes them. */
  readonly modules: readonly string[];
  readonly flags: PolicyFlags;
  readonly version: number;
  readonly stored: StoredConfig;
  readonly turn?: {
    readonly view: unknown;
    readonly seat: number;
    readonly actions: readonly unknown[];
    readonly rng: Rng;
    /** It is left out until a bot has asked for it, since it grows with the match. */
    readonly history: readonly SeenMoment[] | undefined;
    readonly isPartial: boolean;
  };
}

/** The bot's action, unless it asked for a history that it had not been given. */
export interface BotAnswer {
  readonly action?: unknown;
  readonly needsHistory: boolean;
}

/** A thread keeps the policies of this many configs, because clients may choose any number of them. */
const MAX_CONFIGS = 16;

let versions: GameModule[] | undefined;
const policiesByConfig = new Map<string, Policy[]>();

export default serve(async (task: BotTask): Promise<BotAnswer> => {
  const policies = await policiesFor(task);
  if (!task.turn) return { needsHistory: false };
  const { view, seat, actions, rng, history: seen, isPartial } = task.turn;
  let needsHistory = false;
  const history = markPartialIf(isPartial, () => {
    if (seen) return seen;
    needsHistory = true;
    throw new Error('The history has not been sent yet.');
  });
  try {
    const { config } = task.stored;
    const [action] = roll(rng, (dice) => policies[seat]!(view, { actions, dice, config, seat, history }));
    return { action, needsHistory };
  } catch (thrown) {
    if (needsHistory) return { needsHistory };
    throw thrown;
  }
});

async function policiesFor({ modules, flags, version, stored }: BotTask): Promise<Policy[]> {
  versions ??= await loadVersions(modules);
  const key = JSON.stringify([version, stored]);
  const module = versions.find(({ game }) => game.version === version)!;
  const policies = policiesByConfig.get(key) ?? (await loadPolicies(module, flags))(restoreConfig(module.game, stored));
  // A map keeps its keys in the order in which they were set, so the first is the least recently used.
  policiesByConfig.delete(key);
  policiesByConfig.set(key, policies);
  if (policiesByConfig.size > MAX_CONFIGS) policiesByConfig.delete(policiesByConfig.keys().next().value!);
  return policies;
}
