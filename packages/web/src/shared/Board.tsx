// Draws a state or a view of any game. The zones of a script are drawn as cards, and all the rest as a tree.
import type { ReactElement } from 'react';
import { JsonTree } from './JsonTree.js';
import './parts.css';
import { inWords, isSame, isTree } from './values.js';

interface Props {
  readonly value: unknown;
  /** The value one step earlier. Whatever differs from it is marked. */
  readonly before?: unknown;
  /** The paths of the game's zones, such as `deck` and `hands.2`. A game that is not a script has none. */
  readonly zones: readonly string[];
  /** Names the owner of a zone. The default is "seat 2". */
  readonly nameOf?: (seat: number) => string;
}

/** A zone draws at most this many cards face up, and counts the rest. */
const MAX_DRAWN = 120;

export function Board({ value, before = value, zones, nameOf = (seat) => `seat ${seat}` }: Props): ReactElement {
  // A game's own `view` may have put anything in a zone's place, and that is left to the tree.
  const keyOf = (path: string): string => path.split('.')[0]!;
  const replaced = new Set(zones.filter((path) => !cardsAt(value, path)).map(keyOf));
  const drawn = zones.filter((path) => !replaced.has(keyOf(path)));
  const keys = new Set(drawn.map(keyOf));
  const withoutZones = (whole: unknown): unknown =>
    keys.size > 0 && isTree(whole)
      ? Object.fromEntries(Object.entries(whole).filter(([key]) => !keys.has(key)))
      : whole;
  return (
    <div className="board">
      {drawn.length > 0 && (
        <div className="zones">
          {drawn.map((path) => {
            const [key, seat] = path.split('.');
            const title = seat === undefined ? key! : `${key} · ${nameOf(Number(seat))}`;
            return <Zone key={path} title={title} cards={cardsAt(value, path)!} before={cardsAt(before, path) ?? []} />;
          })}
        </div>
      )}
      {/* A script's bookkeeping changes at every step, and would crowd out the game's own fields. */}
      <JsonTree
        value={withoutZones(value)}
        before={withoutZones(before)}
        folded={zones.length > 0 ? 'script' : undefined}
      />
    </div>
  );
}

function cardsAt(value: unknown, path: string): readonly unknown[] | undefined {
  const held = path.split('.').reduce((part, key) => (isTree(part) ? part[key] : undefined), value);
  return Array.isArray(held) ? held : undefined;
}

interface ZoneProps {
  readonly title: string;
  /** A card that the viewer cannot see is `null`. */
  readonly cards: readonly unknown[];
  readonly before: readonly unknown[];
}

function Zone({ title, cards, before }: ZoneProps): ReactElement {
  const known = cards.filter((card) => card !== null);
  const unseen = cards.length - known.length;
  // Each earlier card accounts for one equal card, so a second copy counts as new.
  const unmatched = [...before];
  const isNew = (card: unknown): boolean => {
    const at = unmatched.findIndex((other) => isSame(other, card));
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  };
  return (
    <div className="zone" role="group" aria-label={title}>
      <h3>
        {title} {cards.length === before.length ? <span>{cards.length}</span> : <mark>{cards.length}</mark>}
      </h3>
      <ul>
        {known.slice(0, MAX_DRAWN).map((card, at) => {
          const words = inWords(card);
          return (
            <li key={at} className={`card${/[♥♦]/.test(words) ? ' red' : ''}${isNew(card) ? ' new' : ''}`}>
              {words}
            </li>
          );
        })}
        {known.length > MAX_DRAWN && <li className="card">and {known.length - MAX_DRAWN} more</li>}
        {unseen > 0 && (
          <li className="card back">
            {unseen}
            <span className="unseen"> unseen</span>
          </li>
        )}
        {cards.length === 0 && (
          <li className="card empty">
            <span className="unseen">empty</span>
          </li>
        )}
      </ul>
    </div>
  );
}
