// The seats round the table: who sits in each, who is awaited and for how long, and the final scores.
import { type ReactElement, useEffect, useState } from 'react';
import type { Snapshot } from 'rollstep/client';

interface Props {
  readonly snapshot: Snapshot;
  readonly names: readonly string[];
  /** How many milliseconds the server's clock is ahead of this one. */
  readonly skew: number;
}

export function Players({ snapshot, names, skew }: Props): ReactElement {
  const { players, actors, deadlines, outcome } = snapshot;
  return (
    <ul className="players" aria-label="Players">
      {players.map(({ name, bot, present }, seat) => {
        const isEmpty = name === null && !bot;
        const deadline = deadlines.find((one) => one.seat === seat);
        const presence = bot ? (name === null ? 'bot' : 'left, a bot plays') : present ? 'here' : 'away';
        const notes = [seat === snapshot.seat ? 'you' : presence, ...(actors.includes(seat) ? ['to play'] : [])];
        return (
          <li key={seat} className={isEmpty ? 'empty' : actors.includes(seat) ? 'acting' : ''}>
            <b>{isEmpty ? 'Empty seat' : (name ?? names[seat])}</b>
            {outcome && <span className="score">score {outcome.scores[seat]}</span>}
            {deadline && <Clock until={deadline.at - skew} />}
            <small className={present ? 'present' : ''}>{isEmpty ? 'open' : notes.join(' · ')}</small>
          </li>
        );
      })}
    </ul>
  );
}

function Clock({ until }: { until: number }): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((until - now) / 1000));
  return (
    <span role="timer" aria-label="Time left" className={seconds <= 10 ? 'short' : ''}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}
