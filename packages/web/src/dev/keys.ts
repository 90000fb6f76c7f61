import { useEffect, useEffectEvent } from 'react';

/** Calls `act` when a key is pressed, unless the key is being typed into a field. Escape always counts. */
export function useKey(key: string, act: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // Some keyboards need AltGr for a bracket, and Windows reports that as Ctrl with Alt.
    const isBrowsers = event.metaKey || (event.ctrlKey && !event.altKey);
    const isTyping = (event.target as Element).matches('select, input:not([type=range], [type=file])');
    if (event.key !== key || isBrowsers || (isTyping && key !== 'Escape')) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
