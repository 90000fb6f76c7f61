import { type ReactElement, useEffect, useRef } from 'react';
import { type Match, type Moment, timeline } from 'rollstep/replay';
import { exhibitOf } from './games.js';

/** The most steps told at once. The timeline reaches the earlier ones. */
const MAX_TOLD = 200;

export function Story({ match, at }: { readonly match: Match; readonly at: number }): ReactElement {
  const { text } = exhibitOf(match.game.id);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scroller.current!.scrollTop = scroller.current!.scrollHeight;
  }, [match, at]);

  const moments: Moment[] = [];
  for (const moment of timeline(match, Math.max(0, at - MAX_TOLD))) {
    if (moment.step > at) break;
    if (moment.step > 0) moments.push(moment);
  }

  return (
    <section>
      <h2>The story so far</h2>
      <div ref={scroller} className="story" role="log" aria-label="The story so far" tabIndex={0}>
        {moments.length === 0 && (
          <p className="caption">Nothing has happened yet. Choose an action, or press its key.</p>
        )}
        <ol start={moments[0]?.step}>
          {moments.map(({ step, events }) => (
            <li key={step}>{events.map((event) => text.event!(event, match.game.config).trim()).join(' ')}</li>
          ))}
        </ol>
      </div>
    </section>
  );
}
