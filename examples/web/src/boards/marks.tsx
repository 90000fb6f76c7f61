import type { ReactElement } from 'react';

/** Each thing on the map, as a path round the middle of its cell. */
const SHAPES = {
  you: 'M-.32 0a.32 .32 0 1 0 .64 0a.32 .32 0 1 0-.64 0',
  exit: 'M-.34 .42v-.5a.34 .34 0 0 1 .68 0v.5z',
  boss: 'M0-.48 .48 0 0 .48-.48 0z',
  fight: 'M0-.7 .17-.4 .5-.5 .4-.17 .7 0 .4 .17 .5 .5 .17 .4 0 .7-.17 .4-.5 .5-.4 .17-.7 0-.4-.17-.5-.5-.17-.4z',
  wall: 'M-.5-.5h1v1h-1z',
};

export type Kind = keyof typeof SHAPES;

interface Props {
  readonly kind: Kind;
  readonly place: { readonly row: number; readonly col: number };
  /** How many cells wide to draw it. */
  readonly scale?: number;
}

export function Mark({ kind, place: { row, col }, scale = 1 }: Props): ReactElement {
  return (
    <path className={`mark ${kind}`} d={SHAPES[kind]} style={{ translate: `${col + 0.5}px ${row + 0.5}px`, scale }} />
  );
}

export function Legend(): ReactElement {
  return (
    <p className="legend">
      {(Object.keys(SHAPES) as Kind[]).map((kind) => (
        <span key={kind}>
          <svg aria-hidden viewBox="-.2 -.2 1.4 1.4">
            <Mark kind={kind} place={{ row: 0, col: 0 }} />
          </svg>
          {kind}
        </span>
      ))}
    </p>
  );
}
