// The page of `rollstep serve`. Its address is `/` for the lobby, and `/?match=ID` for a table.
import { type ReactElement, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import type { Ticket } from 'rollstep/client';
import '../shared/theme.css';
import { Lobby } from './Lobby.js';
import { Room } from './Room.js';
import { forget, keep, ticketOfTab } from './tickets.js';
import './table.css';

/** Where this tab is. With a match and no ticket, it is a spectator. */
interface Place {
  readonly match: string | null;
  readonly ticket: Ticket | undefined;
}

function placeOfAddress(): Place {
  const match = new URLSearchParams(location.search).get('match') || null;
  return { match, ticket: match === null ? undefined : ticketOfTab(match) };
}

const game = document.title;

function Page(): ReactElement {
  const [{ match, ticket }, setPlace] = useState(placeOfAddress);
  const [isKept, setKept] = useState(true);
  useEffect(() => {
    const follow = (): void => setPlace(placeOfAddress());
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  function sit(taken: Ticket): void {
    setKept(keep(taken));
    if (taken.match !== match) history.pushState(null, '', `?match=${taken.match}`);
    setPlace({ match: taken.match, ticket: taken });
  }

  function stand(): void {
    forget(ticket!);
    setPlace({ match, ticket: undefined });
  }

  return (
    <>
      <header className="top">
        <h1>{game}</h1>
        {match !== null && <a href="./">Lobby</a>}
      </header>
      {!isKept && <p className="notice problem">This browser will not store your seat, so a reload would lose it.</p>}
      {match === null ? (
        <Lobby game={game} onSit={sit} />
      ) : (
        <Room key={`${match} ${ticket?.token}`} game={game} match={match} ticket={ticket} onSit={sit} onStand={stand} />
      )}
    </>
  );
}

createRoot(document.getElementById('root')!).render(<Page />);
