// `parseState` and `configure` gather every misfit before they report the first few, which for a huge file can fill the
// heap. The command asks these first. They say nothing of a small value.
import { merge, settingsOf } from './config.js';
import type { Game } from './game.js';
import { largeMisfit } from './large-misfit.js';
import { rulesOf } from './rules.js';

/** Why `parseState` would refuse a large value, if it would. */
export function largeStateFault(game: Game, state: unknown): string | undefined {
  const problem = largeMisfit(rulesOf(game).definition.state, state, 'state');
  return problem && `Not a state of ${game.id}: ${problem}.`;
}

/** Why `configure` would refuse large overrides, if it would. */
export function largeConfigFault(game: Game, overrides: unknown): string | undefined {
  const rules = rulesOf(game);
  const schema = rules.definition.config;
  const settings = merge(schema, settingsOf(rules.definition, rules), overrides, rules.config, true);
  const problem = largeMisfit(schema, settings, 'config');
  return problem && `Bad config for ${game.id}: ${problem}.`;
}
