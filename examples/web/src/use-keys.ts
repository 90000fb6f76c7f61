import { useEffect } from 'react';
import type { Control } from './games/exhibit.js';

/** What keeps every key for itself, and what keeps only the arrows. */
const FIELDS = 'input:not([type=file], [type=range]), select';
const SCROLLERS = '[type=range], [role=log], .earlier';

/** Presses a control when one of its keys is pressed, unless the element in focus has a use for that key. */
export function useKeys(controls: readonly Control[], press: (control: Control) => void): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      const isTaken = (event.target as Element).closest(key.startsWith('arrow') ? `${FIELDS}, ${SCROLLERS}` : FIELDS);
      const control = controls.find(({ keys }) => keys.includes(key));
      if (!control || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      press(control);
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  });
}
