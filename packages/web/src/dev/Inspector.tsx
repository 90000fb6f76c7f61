// The page of `rollstep dev`: the timeline on the left, the state and the views in the middle, and the actions on the right.
import { type ReactElement, useState } from 'react';
import type { Position, Problem, Snapshot } from '../../../cli/src/dev/protocol.js';
import { Board } from '../shared/Board.js';
import { JsonTree } from '../shared/JsonTree.js';
import { Actions } from './Actions.js';
import { Bots } from './Bots.js';
import { Draws } from './Draws.js';
import { useKey } from './keys.js';
import { Notices } from './Notices.js';
import { openLog, postCommand, type Send, saveLog, usePushes } from './server.js';
import { Timeline } from './Timeline.js';

export function Inspector(): ReactElement {
  const { snapshot, odds, check, isGone, connections } = usePushes();
  const [refusal, setRefusal] = useState<Problem | null>(null);
  async function attempt(request: Promise<Problem | null>): Promise<boolean> {
    const problem = await request;
    setRefusal(problem);
    return problem === null;
  }
  const send: Send = (command) => attempt(postCommand(command));
  // Escape leaves a field, so that the other keys work again.
  useKey('Escape', () => (document.activeElement as HTMLElement).blur());

  const gone = isGone && (
    <p className="notice problem" role="alert">
      The server is gone. This page will reconnect when <code>rollstep dev</code> runs again on this port.
    </p>
  );
  if (!snapshot) return <div className="inspector">{gone || <p className="faint">Loading the game…</p>}</div>;
  const { position } = snapshot;
  return (
    <div key={connections} className="inspector">
      <Header snapshot={snapshot} isChecking={check?.status === 'running'} send={send} attempt={attempt} />
      {gone}
      <Notices snapshot={snapshot} check={check} refusal={refusal} onDismiss={() => setRefusal(null)} send={send} />
      <main className="columns">
        <div className="column">
          <Timeline snapshot={snapshot} send={send} />
        </div>
        <div className="column" role="group" aria-label="State and views" tabIndex={0}>
          {position ? (
            <StateAndViews snapshot={snapshot} position={position} />
          ) : (
            <p className="panel faint">There is no state to show, because the setup fails.</p>
          )}
        </div>
        {position && (
          <div className="column">
            <Actions seats={snapshot.game.seats} position={position} odds={odds} send={send} />
            <Bots snapshot={snapshot} send={send} />
            <Draws position={position} forced={snapshot.forced} send={send} />
          </div>
        )}
      </main>
    </div>
  );
}

interface HeaderProps {
  readonly snapshot: Snapshot;
  readonly isChecking: boolean;
  readonly send: Send;
  readonly attempt: (request: Promise<Problem | null>) => Promise<boolean>;
}

function Header({ snapshot: { game }, isChecking, send, attempt }: HeaderProps): ReactElement {
  const [seed, setSeed] = useState('');
  return (
    <header className="row">
      <h1>{game.id}</h1>
      <span className="faint wide">
        rollstep dev · {game.seats === 1 ? '1 seat' : `${game.seats} seats`}
        {game.hidden && ' · hidden information'}
      </span>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          void send(seed.trim() ? { type: 'new', seed: seed.trim() } : { type: 'new' });
        }}
      >
        <input
          aria-label="Seed"
          placeholder="Random seed"
          size={11}
          value={seed}
          onChange={({ target }) => setSeed(target.value)}
        />
        <button type="submit">New game</button>
      </form>
      <div className="row">
        <label className="button">
          Open log
          <input
            type="file"
            className="unseen"
            onChange={({ target }) => {
              const file = target.files?.[0];
              // Clearing the field lets the same file be opened twice.
              if (file) void attempt(openLog(file)).then(() => (target.value = ''));
            }}
          />
        </label>
        <button type="button" onClick={() => void attempt(saveLog(`${game.id}.json`))}>
          Save log
        </button>
        <button type="button" onClick={() => void send({ type: isChecking ? 'stop' : 'check' })}>
          {isChecking ? 'Stop the check' : 'Check the game'}
        </button>
      </div>
    </header>
  );
}

function StateAndViews({ snapshot, position }: { snapshot: Snapshot; position: Position }): ReactElement {
  const { zones, game } = snapshot;
  return (
    <>
      <section className="panel stack" aria-label="State">
        <div className="row">
          <h2 className="wide">State at step {position.step}</h2>
          {position.step > 0 && (
            <small>
              <mark>changed by this step</mark>
            </small>
          )}
        </div>
        <Board value={position.state} before={position.before} zones={zones} />
      </section>
      <div className="views">
        {position.views.map(({ seat, value, before, text }) => {
          const title = seat === null ? 'Spectator’s view' : `Seat ${seat}’s view`;
          const isToAct = position.actors.some((actor) => actor.seat === seat && actor.actions.length > 0);
          return (
            <section key={title} className="panel stack" aria-label={title}>
              <div className="row">
                <h2 className="wide">{title}</h2>
                {isToAct && <span className="tag">to act</span>}
              </div>
              {text.length > 0 && <pre className="words">{text.join('\n').trimEnd()}</pre>}
              <Board value={value} before={before} zones={zones} />
            </section>
          );
        })}
      </div>
      <details className="panel">
        <summary>Config</summary>
        <JsonTree value={game.config ?? {}} />
      </details>
    </>
  );
}
