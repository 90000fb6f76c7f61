// Chooses a bot for each seat, and lets the bots play one step or to the end.
import { type ReactElement, useState } from 'react';
import type { Snapshot } from '../../../cli/src/dev/protocol.js';
import { useKey } from './keys.js';
import type { Send } from './server.js';

export function Bots({ snapshot, send }: { snapshot: Snapshot; send: Send }): ReactElement {
  const { bots: names, game, areBotsPlaying } = snapshot;
  const [chosen, setChosen] = useState<Readonly<Record<number, string | null>>>({});
  // A seat has the first bot until another is chosen, and again if a reload takes the chosen one away.
  const bots = Array.from({ length: game.seats }, (_, seat) =>
    chosen[seat] === null ? null : (names.find((name) => name === chosen[seat]) ?? names[0] ?? null),
  );
  const playStep = (): void => void (areBotsPlaying || send({ type: 'bots', bots, until: 'step' }));
  const playOrStop = (): void => void send(areBotsPlaying ? { type: 'stop' } : { type: 'bots', bots, until: 'end' });
  useKey('b', playStep);
  useKey('e', playOrStop);
  return (
    <section className="panel stack" aria-label="Bots">
      <div className="row">
        <h2 className="wide">Bots</h2>
        <button
          type="button"
          aria-disabled={areBotsPlaying}
          aria-keyshortcuts="b"
          title="Let a bot play one step (b)"
          onClick={playStep}
        >
          One step
        </button>
        <button
          type="button"
          className={areBotsPlaying ? 'primary' : ''}
          aria-keyshortcuts="e"
          title="Start or stop the bots (e)"
          onClick={playOrStop}
        >
          {areBotsPlaying ? 'Stop' : 'To the end'}
        </button>
      </div>
      <div className="seats">
        {bots.map((bot, seat) => (
          <label key={seat} className="row">
            <span className="faint">Seat {seat}</span>
            <select
              className="wide"
              aria-label={`Bot for seat ${seat}`}
              value={bot ?? ''}
              onChange={({ target }) => setChosen({ ...chosen, [seat]: target.value || null })}
            >
              <option value="">by hand</option>
              {names.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </section>
  );
}
