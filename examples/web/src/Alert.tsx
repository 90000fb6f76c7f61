import { type ReactElement, useEffect, useRef } from 'react';
import { dispatch } from './state/store.js';
import type { Notice } from './state/update.js';

/** A notice, which brings itself into view. */
export function Alert({ notice }: { readonly notice: Notice }): ReactElement {
  const { message, isProblem, isForMap, excerpt, back } = notice;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current!.scrollIntoView({ block: 'nearest' });
  }, [notice]);

  return (
    <div ref={box} className={isProblem ? 'notice problem' : 'notice'}>
      <div role="alert">
        {message}
        {excerpt && <pre>{excerpt}</pre>}
      </div>
      {back && !isForMap && (
        <button type="button" className="small" onClick={() => dispatch({ type: 'resume', id: back })}>
          Back to my game
        </button>
      )}
      <button type="button" className="small" aria-label="Dismiss" onClick={() => dispatch({ type: 'tell' })}>
        ×
      </button>
    </div>
  );
}
