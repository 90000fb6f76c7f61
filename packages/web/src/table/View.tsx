// Draws a seat's view for a player: the game's own scene, the cards on the table and in hand, and the other facts.
import type { ReactElement } from 'react';
import { Board } from '../shared/Board.js';
import { JsonTree } from '../shared/JsonTree.js';
import { isTree, type Tree } from '../shared/values.js';
import { labelOf } from './fields.js';
import type { Words } from './server.js';

interface Question {
  readonly seat: number;
  readonly label: string | null;
}

/** A value that is longer than this as JSON, or nested more deeply, is drawn as a tree that folds. */
const [LONGEST_FACT, DEEPEST_FACT] = [1500, 3];

/** Returns who a script is asking what. Nothing else of its `script` member is shown. */
export function questionsOf({ view, zones }: Words): readonly Question[] {
  return (zones && (view as { script?: { asking?: Question[] } } | null)?.script?.asking) ?? [];
}

const rootOf = (path: string): string => path.split('.')[0]!;
const isOwn = (path: string, seat: number | null): boolean => path.endsWith(`.${seat}`);
const valueAt = (view: unknown, path: string): unknown =>
  path.split('.').reduce((part, key) => (isTree(part) ? part[key] : undefined), view);

/** Returns the paths that hold cards. A game's own `view` may have put something else there, which counts as a fact. */
function zonesOf({ view, zones }: Words): string[] {
  const all = zones ?? [];
  const others = new Set(all.filter((path) => !Array.isArray(valueAt(view, path))).map(rootOf));
  return all.filter((path) => !others.has(rootOf(path)));
}

const holdsCards = ({ view }: Words, path: string): boolean => (valueAt(view, path) as unknown[]).length > 0;

export function View({ words }: { words: Words }): ReactElement {
  const { view, scene } = words;
  const zones = zonesOf(words);
  const drawn = new Set(words.zones ? ['script', ...zones.map(rootOf)] : []);
  const rest =
    drawn.size > 0 ? Object.fromEntries(Object.entries(view as Tree).filter(([key]) => !drawn.has(key))) : view;
  const common = zones.filter((path) => !path.includes('.'));
  return (
    <section className="panel stack felt" aria-label="The table">
      {scene.map((text, at) => (
        <pre key={at} className="scene">
          {text}
        </pre>
      ))}
      <Cards words={words} paths={common} className="common" />
      {scene.length === 0 ? (
        <Fact value={rest} depth={0} />
      ) : (
        <details>
          <summary>Details</summary>
          <Fact value={rest} depth={0} />
        </details>
      )}
    </section>
  );
}

/** Draws the seat's own zones. */
export function Hand({ words, seat }: { words: Words; seat: number }): ReactElement {
  const paths = zonesOf(words).filter((path) => isOwn(path, seat) && holdsCards(words, path));
  return <Cards words={{ ...words, names: words.names.with(seat, 'you') }} paths={paths} className="hand" />;
}

/** Draws the other seats' zones. They come after the hand, so that a phone shows the hand without scrolling. */
export function OtherHands({ words, seat }: { words: Words; seat: number | null }): ReactElement | null {
  const paths = zonesOf(words).filter((path) => path.includes('.') && !isOwn(path, seat) && holdsCards(words, path));
  return <Cards words={words} paths={paths} className="panel felt others" />;
}

function Cards({ words, paths, className }: { words: Words; paths: string[]; className: string }): ReactElement | null {
  if (paths.length === 0) return null;
  const value = Object.fromEntries(paths.map(rootOf).map((key) => [key, valueAt(words.view, key)]));
  return (
    <div className={className}>
      <Board value={value} zones={paths} nameOf={(seat) => words.names[seat]!} />
    </div>
  );
}

function plainly(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '–';
}

function Fact({ value, depth }: { value: unknown; depth: number }): ReactElement {
  if (!isTree(value)) return <b>{plainly(value)}</b>;
  if (depth > DEEPEST_FACT || (depth > 0 && JSON.stringify(value).length > LONGEST_FACT))
    return <JsonTree value={value} />;
  if (Array.isArray(value) && !value.some(isTree)) return <b>{value.map(plainly).join(' · ') || 'none'}</b>;
  if (Array.isArray(value))
    return (
      <ol className="facts">
        {value.map((item, at) => (
          <li key={at}>
            <Fact value={item} depth={depth + 1} />
          </li>
        ))}
      </ol>
    );
  return (
    <dl className="facts">
      {Object.entries(value).map(([key, part]) => (
        <div key={key}>
          <dt className="label">{labelOf(key)}</dt>
          <dd>
            <Fact value={part} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
