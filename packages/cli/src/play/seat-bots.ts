import type { Game, Policy } from 'rollstep';
import type { GameModule } from '../input/game-module.js';
import { loadPolicy, type SearchFlags } from '../input/policy.js';
import { namesStrategyFile } from '../input/strategy-file.js';
import { UsageError } from '../usage-error.js';

/** The flags that say who plays, and from where. */
export interface BotFlags extends SearchFlags {
  readonly bot?: readonly [seat: string, policy: string][];
  readonly from?: string;
}

/** The policy of each seat that `--bot` names. */
export async function seatBots(module: GameModule, game: Game, flags: BotFlags): Promise<Map<number, Policy>> {
  const bots = new Map<number, Policy>();
  for (const [seat, name] of flags.bot ?? []) {
    if (!/^\d+$/.test(seat) || Number(seat) >= game.seats)
      throw new UsageError(`--bot: ${game.id} has seats 0 to ${game.seats - 1}; got "${seat}".`);
    if (flags.from !== undefined && (await needsHistory(module, name)))
      throw new UsageError(
        `--bot: ${name} needs its seat's history back to the setup, which ${flags.from} does not hold. Keep a --log, and go on with --resume LOG.`,
      );
    bots.set(Number(seat), (await loadPolicy(module, name, flags))(game));
  }
  return bots;
}

async function needsHistory(module: GameModule, name: string): Promise<boolean> {
  const isEquilibrium = name === 'best' && module.game.hidden && !Object.hasOwn(module.policies, name);
  return isEquilibrium || namesStrategyFile(module, name);
}
