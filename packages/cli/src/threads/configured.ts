// `configure` would take a config for new settings, and run the schema's transforms on it a second time.
import type { Game } from 'rollstep';
import { bindGame, type Configured, frozenCopy, rulesOf } from 'rollstep/internal';

/** A game's config, in the form in which it goes to another thread. */
export function configuredOf(game: Game): Configured {
  const { settings, config } = rulesOf(game);
  return { settings, config };
}

/** The game with just that config. */
export function withConfigured(game: Game, { settings, config }: Configured): Game {
  return bindGame(rulesOf(game).definition, { settings, config: frozenCopy(config) });
}
