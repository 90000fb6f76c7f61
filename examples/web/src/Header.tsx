import type { FormEvent, ReactElement } from 'react';
import { writeLog } from 'rollstep/replay';
import { FileButton } from './FileButton.js';
import { saveFile } from './files.js';
import { EXHIBITS } from './games/index.js';
import { logName, openLog } from './logs.js';
import { dispatch } from './state/store.js';
import type { Page } from './state/update.js';

export function Header({ page: { tables, typedSeed } }: { readonly page: Page }): ReactElement {
  const [table] = tables;

  /** Enter in the seed field asks for the seed that stands there, whether or not it was typed. */
  function playSeed(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    dispatch({ type: 'new-game', seed: table.seed });
  }

  return (
    <header>
      <h1>
        rollstep <span>playground</span>
      </h1>
      <nav aria-label="Games">
        {EXHIBITS.map(({ title, game }) => (
          <button
            key={title}
            type="button"
            aria-pressed={game.id === table.match.game.id}
            onClick={() => dispatch({ type: 'choose-game', game })}
          >
            {title}
          </button>
        ))}
      </nav>
      <div className="row">
        <form onSubmit={playSeed}>
          <label>
            Seed{' '}
            <input
              value={typedSeed ?? table.seed ?? ''}
              placeholder={typedSeed === undefined ? 'unknown' : 'any'}
              title="The same seed gives the same dice"
              onFocus={({ target }) => target.select()}
              // Not `onChange`, which misses a seed that is typed over itself.
              onInput={({ currentTarget }) => dispatch({ type: 'type-seed', seed: currentTarget.value })}
            />
          </label>
        </form>
        <button type="button" onClick={() => dispatch({ type: 'new-game' })}>
          New game
        </button>
        <button type="button" onClick={() => saveFile(logName(table), writeLog(table.match))}>
          Save log
        </button>
        <FileButton label="Open log" onText={(text, name) => dispatch(openLog(text, name, tables))} />
      </div>
    </header>
  );
}
