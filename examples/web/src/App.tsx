import { type ReactElement, useState } from 'react';
import { createRng, type Game, readSeed } from 'rollstep';
import { playAutomatic } from 'rollstep/internal';
import { type Match, play, replay, startMatch, stateAt, writeLog } from 'rollstep/replay';
import { Actions } from './Actions.js';
import { Board } from './boards/Board.js';
import { DungeonSettings } from './DungeonSettings.js';
import { FileButton } from './FileButton.js';
import { saveFile } from './files.js';
import { EXHIBITS, exhibitOf } from './games.js';
import { Story } from './Story.js';
import { Timeline } from './Timeline.js';

const randomSeed = (): string => String(Math.floor(Math.random() * 1e6));

export function App(): ReactElement {
  const [seed, setSeed] = useState(randomSeed);
  const [match, setMatch] = useState(() => startMatch(EXHIBITS[0]!.game, createRng(readSeed(seed))));
  /** The step that the timeline has been moved to, if it is not the latest. */
  const [scrubbed, setScrubbed] = useState<number>();
  const [problem, setProblem] = useState<string>();
  const { game } = match;
  const { text } = exhibitOf(game.id);
  const at = scrubbed ?? match.length;
  const state = at === match.length ? match.state : stateAt(match, at);
  const outcome = game.outcome(state);

  function show(next: Match, message?: string): void {
    setMatch(next);
    setScrubbed(undefined);
    setProblem(message);
  }

  function start(next: Game): void {
    const typed = seed.trim() || randomSeed();
    setSeed(typed);
    show(startMatch(next, createRng(readSeed(typed))));
  }

  /** Plays an action, and then those that need no choice, such as the rounds of a fight. */
  function act(action: unknown): void {
    const played = play(match, action);
    show(played.ok ? playAutomatic(played.match, text) : match);
  }

  function openLog(log: string, name: string): void {
    const replayed = replay(
      EXHIBITS.map((exhibit) => exhibit.game),
      log,
    );
    const kept = replayed.match ? ` The match is shown up to step ${replayed.match.length}.` : '';
    const message = replayed.ok ? undefined : `${name}: ${replayed.error.message.replace(/\.$/, '')}.${kept}`;
    if (!replayed.match) return setProblem(message);
    // A log holds its dice, and not the seed that they came from.
    setSeed('');
    show(replayed.match, message);
  }

  return (
    <>
      <header>
        <h1>
          rollstep <span>playground</span>
        </h1>
        <nav aria-label="Games">
          {EXHIBITS.map((exhibit) => (
            <button
              key={exhibit.title}
              type="button"
              aria-pressed={exhibit.game.id === game.id}
              onClick={() => start(exhibit.game)}
            >
              {exhibit.title}
            </button>
          ))}
        </nav>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            start(game);
          }}
        >
          <label>
            Seed <input value={seed} placeholder="any" size={8} onChange={({ target }) => setSeed(target.value)} />
          </label>
          <button type="submit">New game</button>
        </form>
        <div className="row">
          <button type="button" onClick={() => saveFile(`${game.id}.jsonl`, writeLog(match))}>
            Save log
          </button>
          <FileButton label="Open log" onText={openLog} onError={setProblem} />
        </div>
      </header>

      <main>
        {problem && (
          <p role="alert" className="problem">
            {problem}
          </p>
        )}
        <div className="column">
          <section aria-label="Board">
            <Board game={game} state={state} />
            <p role="status" className={outcome ? `outcome ${outcome.scores[0] ? 'good' : 'bad'}` : 'unseen'}>
              {outcome && text.outcome?.(outcome, state, game.config)}
            </p>
            <Actions game={game} state={state} live={at === match.length} onAction={act} />
          </section>
        </div>
        <div className="column">
          <Timeline match={match} at={at} onScrub={(step) => setScrubbed(step === match.length ? undefined : step)} />
          <Story match={match} at={at} />
          {game.id === 'dungeon' && <DungeonSettings game={game} onStart={start} />}
        </div>
      </main>
    </>
  );
}
