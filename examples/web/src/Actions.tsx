import { type ReactElement, useState } from 'react';
import type { Control } from './games/exhibit.js';
import { exhibitOf } from './games/index.js';
import { estimatedPercent, exactPercent } from './odds/percent.js';
import { useOdds } from './odds/use-odds.js';
import { dispatch } from './state/store.js';
import { type Table, VISITOR } from './state/table.js';
import { useBot } from './use-bot.js';
import { useKeys } from './use-keys.js';

const BOT_TROUBLES = {
  failed: 'The bot could not be loaded.',
  unsolved: 'The bot is solved only for a whole round with one die each, so it cannot play on in this one.',
};
const ODDS_TROUBLES = {
  failed: 'The part of the page that works out the odds could not be loaded or run.',
  slow: 'The odds are taking too long to work out from here.',
  'too-large': 'From here, games run too long to estimate the odds.',
};

export function Actions({ table, state }: { readonly table: Table; readonly state: unknown }): ReactElement {
  const { game, length } = table.match;
  const exhibit = exhibitOf(game.id);
  const controls = exhibit.controls(game.config);
  const nameOf = (action: unknown): string => exhibit.text.action!(action);
  const legal = game.actionsOf(state, VISITOR).map(nameOf);

  const [attempt, setAttempt] = useState(0);
  const odds = useOdds(game, state, attempt);
  const botTrouble = useBot(table, attempt);
  const canRetry = botTrouble === 'failed' || odds.trouble === 'failed' || odds.trouble === 'slow';

  const press = ({ action, playOn }: Control): void => dispatch({ type: 'act', action, seat: VISITOR, playOn });
  useKeys(controls, press);

  function chanceOf(action: unknown): string {
    const chance = odds.chances?.[nameOf(action)];
    if (chance === undefined) return legal.includes(nameOf(action)) && !odds.trouble ? '…' : '–';
    return odds.exact ? exactPercent(chance) : estimatedPercent(chance);
  }

  function caption(): string {
    if (game.outcome(state))
      return `The game is over. Press New game${game.hidden ? '' : ', or go back a step to try another way'}.`;
    if (botTrouble) return BOT_TROUBLES[botTrouble];
    if (legal.length === 0) return table.at < length ? 'The bot moved next.' : 'The bot is choosing…';
    if (!exhibit.odds) return 'The bot plays an equilibrium, bluffs included. It cannot see your die.';
    if (odds.exact) return 'Exact chance to win, with best play afterwards.';
    if (!odds.chances) return odds.trouble ? ODDS_TROUBLES[odds.trouble] : 'Working out the chance to win…';
    return `Estimated chance to win, if you then ${exhibit.odds.play}.${odds.trouble ? ' The solver did not run.' : ''}`;
  }

  return (
    <>
      <fieldset className={`actions ${game.id}`}>
        <legend className="unseen">Actions</legend>
        {controls.map((control) => {
          const { action, keys, label = nameOf(action) } = control;
          const isLegal = legal.includes(nameOf(action));
          const isSpent = control.isSpent?.(state);
          return (
            // Not `disabled`, which would drop the keyboard's focus when a move becomes illegal.
            <button
              key={label}
              type="button"
              className={isSpent ? 'spent' : undefined}
              aria-disabled={!isLegal}
              aria-keyshortcuts={keys[0]}
              onClick={() => isLegal && press(control)}
            >
              <span>
                {label} {isSpent && '(spent) '}
                {keys[0] && <kbd aria-hidden>{keys[0]}</kbd>}
              </span>
              {exhibit.odds && <strong>{chanceOf(action)}</strong>}
            </button>
          );
        })}
      </fieldset>
      <p className="caption">
        {caption()}{' '}
        {canRetry && (
          <button type="button" className="small" onClick={() => setAttempt(attempt + 1)}>
            Try again
          </button>
        )}
      </p>
    </>
  );
}
