import { type ReactElement, useEffect } from 'react';
import type { Game } from 'rollstep';
import { exhibitOf } from './games.js';
import { useOdds } from './odds/use-odds.js';

interface Props {
  readonly game: Game;
  readonly state: unknown;
  /** False while the timeline shows an earlier step. */
  readonly live: boolean;
  readonly onAction: (action: unknown) => void;
}

export function Actions({ game, state, live, onAction }: Props): ReactElement {
  const { controls, text } = exhibitOf(game.id);
  const nameOf = (action: unknown): string => text.action!(action);
  const legal = game.actions(state).map(nameOf);
  const odds = useOdds(game, state);
  const canPlay = (action: unknown): boolean => live && legal.includes(nameOf(action));

  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      const field = (event.target as Element).closest('input:not([type=file]), select');
      // The slider keeps its arrows, and every other field keeps all its keys.
      const taken = field && (!field.matches('[type=range]') || key.startsWith('arrow'));
      const control = controls.find(({ keys }) => keys.includes(key));
      if (!control || taken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (canPlay(control.action)) onAction(control.action);
    }
    window.addEventListener('keydown', press);
    return () => window.removeEventListener('keydown', press);
  });

  function chanceOf(action: unknown): string {
    const chance = odds?.chances[nameOf(action)];
    if (chance === undefined) return legal.includes(nameOf(action)) && !odds ? '…' : '–';
    return odds!.exact ? exactly(chance) : `≈ ${Math.round(100 * chance)}%`;
  }

  function caption(): string {
    if (!live) return 'This is an earlier step. Go to the latest to play on.';
    if (legal.length === 0) return 'The game is over. Scrub through it, or start a new one.';
    if (!odds) return 'Working out the chance to win…';
    if (odds.exact) return 'Exact chance to win, with best play afterwards.';
    return Object.keys(odds.chances).length > 0
      ? 'Estimated chance to win, from simulated games.'
      : 'This game is too slow to simulate here.';
  }

  return (
    <>
      <fieldset className="actions">
        <legend className="unseen">Actions</legend>
        {controls.map(({ action, keys }) => (
          // Not `disabled`, which would drop the keyboard's focus when a move becomes illegal.
          <button
            key={nameOf(action)}
            type="button"
            aria-disabled={!canPlay(action)}
            aria-keyshortcuts={keys[0]}
            onClick={() => canPlay(action) && onAction(action)}
          >
            <span>
              {nameOf(action)} <kbd aria-hidden>{keys[0]}</kbd>
            </span>
            <strong>{chanceOf(action)}</strong>
          </button>
        ))}
      </fieldset>
      <p className="caption">{caption()}</p>
    </>
  );
}

/** Near certainty takes more digits, or every good action would read 100%. */
function exactly(chance: number): string {
  if (chance >= 1 - 1e-9 || chance <= 0.999) return `${(100 * chance).toFixed(1)}%`;
  return `${(Math.floor(1e6 * chance) / 1e4).toFixed(4)}%`;
}
