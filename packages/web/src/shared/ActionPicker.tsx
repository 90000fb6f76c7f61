// A seat's legal actions as buttons. A long list is first narrowed field by field.
import { type ReactElement, type ReactNode, useMemo, useRef, useState } from 'react';
import { type Fact, factsOf, narrow } from './narrowing.js';
import './parts.css';

/** An action, and its name in the game's own words. */
export interface Choice {
  readonly action: unknown;
  readonly name: string;
}

interface Props {
  readonly choices: readonly Choice[];
  readonly onPlay: (action: unknown) => void;
  /** Gives what a button shows beneath its name, such as the action's odds. */
  readonly noteOf?: (choice: Choice, index: number) => ReactNode;
  readonly isDisabled?: boolean;
}

/** Up to this many actions are shown at once. */
const FEW = 16;

/** No more buttons than this are drawn. A box to search them appears instead. */
const MAX_BUTTONS = 100;

export function ActionPicker({ choices, onPlay, noteOf, isDisabled = false }: Props): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const facts = useMemo(() => choices.map(({ action }) => factsOf(action)), [choices]);
  // A narrowing belongs to one list of actions. It outlasts another seat's move that leaves that list as it was.
  const list = useMemo(() => JSON.stringify(choices.map(({ action }) => action)), [choices]);
  const [narrowing, setNarrowing] = useState({ list, chosen: [] as readonly Fact[], search: '' });
  const { chosen, search } = narrowing.list === list ? narrowing : { chosen: [], search: '' };
  const { left, next, rest } = narrow(facts, chosen);

  // The pressed button is about to disappear, so the keyboard's focus is kept close by.
  function choose(facts: readonly Fact[]): void {
    box.current!.focus({ preventScroll: true });
    setNarrowing({ list, chosen: facts, search: '' });
  }

  // Narrowing is no help where each value of the field would lead to just one action.
  const isNarrowing = left.length > FEW && next.length > 0 && next.length + rest.length < left.length;
  const [offered, listed] = isNarrowing ? [next, rest] : [[], left];
  const isSought = (words: string): boolean => words.toLowerCase().includes(search.trim().toLowerCase());
  return (
    <div ref={box} className="picker" tabIndex={-1}>
      {chosen.length > 0 && (
        <div className="row">
          {chosen.map((fact) => (
            <button
              key={fact.key}
              type="button"
              aria-pressed
              onClick={() => choose(chosen.filter((other) => other !== fact))}
            >
              {fact.field}: {fact.words} <span aria-hidden>×</span>
            </button>
          ))}
        </div>
      )}
      {isNarrowing && (
        <p className="faint">
          {left.length} actions. Choose: {next[0]!.field}
        </p>
      )}
      {offered.length + listed.length > MAX_BUTTONS && (
        <input
          type="search"
          aria-label="Search the actions"
          placeholder={`Search ${offered.length + listed.length} choices`}
          value={search}
          onChange={({ target }) => setNarrowing({ list, chosen, search: target.value })}
        />
      )}
      <div className="row">
        {offered
          .filter(({ words }) => isSought(words))
          .slice(0, MAX_BUTTONS)
          .map((fact) => (
            <button key={fact.key} type="button" className="fact" onClick={() => choose([...chosen, fact])}>
              {fact.words}
            </button>
          ))}
        {listed
          .filter((at) => isSought(choices[at]!.name))
          .slice(0, MAX_BUTTONS)
          .map((at) => (
            <button
              key={at}
              type="button"
              className="action"
              aria-disabled={isDisabled}
              onClick={() => {
                if (isDisabled) return;
                choose([]);
                onPlay(choices[at]!.action);
              }}
            >
              {choices[at]!.name}
              {noteOf && <small>{noteOf(choices[at]!, at)}</small>}
            </button>
          ))}
      </div>
    </div>
  );
}
