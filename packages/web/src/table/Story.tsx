// The story so far, with the latest step first.
import { type ReactElement, useState } from 'react';
import type { Told } from './server.js';

/** This many steps are drawn, and as many again each time that more are asked for. */
const PAGE = 30;

/** Events that take more characters than this, as those of a deal do, are folded. */
const LONGEST_TELLING = 300;

export function Story({ story, names }: { story: readonly Told[]; names: readonly string[] }): ReactElement {
  const [shown, setShown] = useState(PAGE);
  return (
    <section className="panel story" aria-label="The story so far">
      <h2>The story so far</h2>
      <div role="log" tabIndex={0} aria-label="Steps, latest first">
        {story
          .slice(-shown)
          .toReversed()
          .map(({ step, seat, action, events }) => (
            <article key={step}>
              <b>{seat === null ? 'The game begins' : names[seat]}</b>{' '}
              {seat !== null && `· ${action ?? 'acts in secret'}`}
              {events.length > 0 && <Events events={events} />}
            </article>
          ))}
        {story.length > shown && (
          <button type="button" onClick={() => setShown(shown + PAGE)}>
            Show earlier steps
          </button>
        )}
      </div>
    </section>
  );
}

function Events({ events }: { events: readonly string[] }): ReactElement {
  const text = events.join('\n');
  const telling = <p className="faint">{text}</p>;
  if (text.length <= LONGEST_TELLING) return telling;
  return (
    <details>
      <summary>What happened</summary>
      {telling}
    </details>
  );
}
