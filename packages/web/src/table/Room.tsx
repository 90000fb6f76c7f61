// One match from one seat or from a spectator's place: the wait for players, the play and the result.
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Snapshot, Table, Ticket } from 'rollstep/client';
import { ActionPicker } from '../shared/ActionPicker.js';
import { isSame } from '../shared/values.js';
import { NameField, nameIn, Problem } from './fields.js';
import { Players } from './Players.js';
import { Story } from './Story.js';
import { client, type Requests, useRequests, useTable, type Words } from './server.js';
import { ticketOfBrowser } from './tickets.js';
import { Hand, OtherHands, questionsOf, View } from './View.js';

interface Props {
  readonly game: string;
  readonly match: string;
  readonly ticket: Ticket | undefined;
  readonly onSit: (ticket: Ticket) => void;
  /** Is called once the ticket holds no seat. */
  readonly onStand: () => void;
}

/** What the parts of a room are given. */
interface Parts extends Props {
  readonly table: Table;
  readonly snapshot: Snapshot;
  readonly words: Words;
  readonly requests: Requests;
}

const REFUSALS: Readonly<Record<string, string>> = {
  'not-found': 'There is no such match. Check the link, or ask for a new one.',
  'wrong-token': 'Your ticket holds no seat in this match. The seat may have been given up in another tab.',
};

export function Room(props: Props): ReactElement {
  const { table, snapshot, words, skew = 0, isBehind = false } = useTable(props.match, props.ticket);
  const requests = useRequests();
  const isMyTurn = snapshot?.actors.some((actor) => actor === snapshot.seat) ?? false;
  useEffect(() => {
    document.title = isMyTurn ? `Your turn · ${props.game}` : props.game;
    return () => void (document.title = props.game);
  }, [isMyTurn, props.game]);

  if (snapshot?.error)
    return (
      <main>
        <Problem>{REFUSALS[snapshot.error.code] ?? snapshot.error.message}</Problem>
        {snapshot.error.code === 'wrong-token' && (
          <button type="button" onClick={props.onStand}>
            Watch this match
          </button>
        )}
      </main>
    );
  if (!table || !snapshot || !words)
    return (
      <main>
        <p className="notice" role="status">
          {isBehind ? 'The server cannot show this match yet. Trying again…' : 'Connecting to the table…'}
        </p>
      </main>
    );

  const parts = { ...props, table, snapshot, words, requests };
  const { status, seat } = snapshot;
  const isLost = !snapshot.connected || isBehind;
  const hasStarted = words.story.length > 0;
  return (
    <main data-step={words.step}>
      {isLost && (
        <p className="notice problem lost" role="alert">
          The connection is lost. Reconnecting… {seat !== null && 'Your seat is kept.'}
        </p>
      )}
      <Players snapshot={snapshot} names={words.names} skew={skew} />
      <div className={hasStarted ? 'room' : 'stack'}>
        <div className="stack">
          {hasStarted && <View words={words} />}
          <section className={`panel stack${isMyTurn ? ' mine' : ''}`} aria-label="Your place">
            <h2 role="status" className={words.outcome === null ? '' : 'result'}>
              {headlineOf(snapshot, words)}
            </h2>
            <Problem>{requests.problem}</Problem>
            {hasStarted && seat !== null && <Hand words={words} seat={seat} />}
            {seat === null ? <Spectator {...parts} /> : <Controls {...parts} isLost={isLost} />}
            {status === 'waiting' && <Invitation />}
          </section>
          {hasStarted && <OtherHands words={words} seat={seat} />}
        </div>
        {hasStarted && <Story story={words.story} names={words.names} />}
      </div>
      {seat !== null && status !== 'over' && <Leave {...parts} />}
    </main>
  );
}

const listOf = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names);

function headlineOf({ status, players, actors, seat }: Snapshot, words: Words): string {
  if (status === 'over') return words.outcome ?? 'Game over.';
  const free = players.filter(({ name, bot }) => name === null && !bot).length;
  if (status === 'waiting') return `Waiting for ${free} more ${free === 1 ? 'player' : 'players'}`;
  const asked = seat !== null && actors.includes(seat) ? [seat] : actors;
  const labels = new Set(questionsOf(words).flatMap((one) => (asked.includes(one.seat) && one.label) || []));
  const who = asked[0] === seat ? 'Your turn' : `Waiting for ${listOf(asked.map((other) => words.names[other]!))}`;
  return labels.size > 0 ? `${who}: ${[...labels].join(', ')}` : who;
}

function Invitation(): ReactElement {
  const field = useRef<HTMLInputElement>(null);
  const [note, setNote] = useState('');
  async function copy(): Promise<void> {
    field.current!.select();
    try {
      await navigator.clipboard.writeText(location.href);
      setNote('Copied.');
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      setNote('The link is selected. Copy it from there.');
    }
  }
  return (
    <div className="row invitation">
      <label className="field">
        Share this link
        <input ref={field} readOnly value={location.href} />
      </label>
      <button type="button" onClick={() => void copy()}>
        Copy
      </button>
      <span className="faint" aria-live="polite">
        {note}
      </span>
    </div>
  );
}

function Spectator({ match, snapshot, words, requests, onSit }: Parts): ReactElement {
  const kept = snapshot.players.flatMap(({ name, bot }, seat) => (name && !bot && ticketOfBrowser(match, seat)) || []);
  return (
    <>
      {snapshot.status === 'waiting' ? (
        <form
          className="row invitation"
          onSubmit={(event) => {
            event.preventDefault();
            const name = nameIn(event.currentTarget);
            requests.run(async () => onSit(await client.join(match, { name })));
          }}
        >
          <NameField />
          <button type="submit" className="primary">
            Take a seat
          </button>
        </form>
      ) : (
        <p className="faint">You are watching.</p>
      )}
      {kept.map((ticket) => (
        <button key={ticket.seat} type="button" onClick={() => onSit(ticket)}>
          Return to your seat as {words.names[ticket.seat]}
        </button>
      ))}
    </>
  );
}

function Controls({ table, snapshot, words, requests, onSit, isLost }: Parts & { isLost: boolean }): ReactElement {
  const { run, isBusy } = requests;
  if (snapshot.status === 'waiting')
    return (
      <button type="button" className="primary" onClick={() => run(table.addBots)}>
        Fill empty seats with bots
      </button>
    );
  if (snapshot.status === 'over')
    return (
      <button type="button" className="primary" onClick={() => run(async () => onSit(await table.rematch()))}>
        Rematch
      </button>
    );
  // The words follow the snapshot by a moment, in which their buttons may be those of an earlier step.
  const picker = (kind: 'actions' | 'anytime'): ReactElement => {
    const offered = words[kind].map(({ action }) => action);
    const isDisabled = isBusy || isLost || !isSame(offered, snapshot[kind]);
    return (
      <ActionPicker choices={words[kind]} isDisabled={isDisabled} onPlay={(action) => run(() => table.play(action))} />
    );
  };
  return (
    <>
      {picker('actions')}
      {words.anytime.length > 0 && (
        <div role="group" aria-label="At any time">
          <h3>At any time</h3>
          {picker('anytime')}
        </div>
      )}
    </>
  );
}

function Leave({ table, snapshot, requests, onStand }: Parts): ReactElement {
  async function leave(): Promise<unknown> {
    const result = await table.leave();
    if (result.ok) onStand();
    return result;
  }
  const question = 'Leave for good? A bot will play on in your seat.';
  return (
    <button
      type="button"
      className="leave"
      onClick={() => (snapshot.status === 'waiting' || confirm(question)) && requests.run(leave)}
    >
      Leave the match
    </button>
  );
}
