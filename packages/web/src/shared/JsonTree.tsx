// Draws a JSON value as a tree that folds, and marks what differs from an earlier value.
import { type ReactElement, useState } from 'react';
import './parts.css';
import { isSame, isTree, type Tree } from './values.js';

interface Props {
  readonly value: unknown;
  /** The value one step earlier. Whatever differs from it is marked. Without it, nothing is. */
  readonly before?: unknown;
  /** The name of a top-level member that stays folded until it is opened by hand. */
  readonly folded?: string | undefined;
}

interface MemberProps {
  readonly name: string;
  readonly value: unknown;
  readonly before: unknown;
  readonly depth: number;
  readonly isFolded: boolean;
}

interface MembersProps extends Omit<Props, 'value'> {
  readonly tree: Tree;
  readonly depth: number;
}

/** A branch shows this many members, and as many again each time that more are asked for. */
const PAGE = 100;

/** A list of plain values that is no longer than this, as JSON, is written on one line. */
const LONGEST_LINE = 120;

export function JsonTree({ value, before = value, folded }: Props): ReactElement {
  return (
    <div className="tree">
      {isTree(value) ? (
        <Members tree={value} before={before} depth={0} folded={folded} />
      ) : (
        <code>{JSON.stringify(value)}</code>
      )}
    </div>
  );
}

function Members({ tree, before, depth, folded }: MembersProps): ReactElement {
  const [shown, setShown] = useState(PAGE);
  const earlier = isTree(before) ? before : {};
  // A member that the step removed is listed too, so that its loss can be seen.
  const names = [...new Set([...Object.keys(tree), ...Object.keys(earlier)])];
  const at = (from: Tree, name: string): unknown => (Object.hasOwn(from, name) ? from[name] : undefined);
  return (
    <ul>
      {names.slice(0, shown).map((name) => (
        <Member
          key={name}
          name={name}
          value={at(tree, name)}
          before={at(earlier, name)}
          depth={depth}
          isFolded={name === folded}
        />
      ))}
      {names.length > shown && (
        <li>
          <button type="button" onClick={() => setShown(shown + PAGE)}>
            Show more of the other {names.length - shown}
          </button>
        </li>
      )}
    </ul>
  );
}

function Member({ name, value, before, depth, isFolded }: MemberProps): ReactElement {
  const [isOpenByHand, setOpenByHand] = useState<boolean>();
  const hasChanged = !isSame(value, before);
  if (fitsOnLine(value))
    return (
      <li>
        <span className="key">{name}</span>{' '}
        {hasChanged ? <mark>{value === undefined ? 'removed' : JSON.stringify(value)}</mark> : JSON.stringify(value)}
        {hasChanged && before !== undefined && fitsOnLine(before) && <del>{JSON.stringify(before)}</del>}
      </li>
    );
  const tree = value as Tree;
  const size = Object.keys(tree).length;
  const isWorthOpening = (depth < 1 && size <= 12) || (hasChanged && depth < 4 && size <= 30);
  const isOpen = isOpenByHand ?? (isWorthOpening && !isFolded);
  const brief = Array.isArray(tree) ? `[${size}]` : `{${size}}`;
  return (
    <li>
      <button type="button" className="fold" aria-expanded={isOpen} onClick={() => setOpenByHand(!isOpen)}>
        <span className="key">{name}</span> {hasChanged ? <mark>{brief}</mark> : brief}
      </button>
      {isOpen && <Members tree={tree} before={before} depth={depth + 1} />}
    </li>
  );
}

function fitsOnLine(value: unknown): boolean {
  if (!isTree(value)) return true;
  if (!Array.isArray(value)) return Object.keys(value).length === 0;
  return value.length <= LONGEST_LINE && !value.some(isTree) && JSON.stringify(value).length <= LONGEST_LINE;
}
