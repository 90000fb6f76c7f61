import { type ReactElement, useEffect, useRef } from 'react';
import type { Table } from './state/table.js';
import { seenUpTo, tell } from './words.js';

/** The most steps told at once. The timeline reaches the earlier ones. */
const MAX_TOLD = 200;

export function Story({ table }: { readonly table: Table }): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scroller.current!.scrollTop = scroller.current!.scrollHeight;
  }, [table]);

  const moments = seenUpTo(table, MAX_TOLD).filter(({ step }) => step > 0);
  return (
    <section>
      <h2>The story so far</h2>
      <div ref={scroller} className="story" role="log" aria-label="The story so far" tabIndex={0}>
        {moments.length === 0 && (
          <p className="caption">Nothing has happened yet. Choose an action, or press its key.</p>
        )}
        {/* The margin has room for every digit of the highest number. */}
        <ol start={moments[0]?.step ?? 1} style={{ paddingLeft: `max(2.6rem, ${String(table.at).length + 1.5}ch)` }}>
          {moments.map((moment) => (
            <li key={moment.step}>{tell(table.match.game, moment)}</li>
          ))}
        </ol>
      </div>
    </section>
  );
}
