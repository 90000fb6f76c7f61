import { type ReactElement, useMemo } from 'react';
import type { Dungeon } from 'rollstep/dungeon';

/** The most rows and columns shown. On a larger map the picture follows the player. */
const WINDOW = 31;

export function Maze({
  state: { player, boss },
  config: { map, exit },
}: Pick<Dungeon, 'state' | 'config'>): ReactElement {
  const [rows, cols] = [Math.min(WINDOW, map.length), Math.min(WINDOW, map[0]!.length)];
  const top = Math.max(0, Math.min(map.length - rows, player.row - (rows >> 1)));
  const left = Math.max(0, Math.min(map[0]!.length - cols, player.col - (cols >> 1)));
  const walls = useMemo(
    () =>
      map
        .slice(top, top + rows)
        .flatMap((cells, row) =>
          cells.slice(left, left + cols).map((wall, col) => (wall ? `M${left + col} ${top + row}h1v1h-1z` : '')),
        )
        .join(''),
    [map, top, left, rows, cols],
  );

  const places = Object.entries({ you: player, exit, boss }).flatMap(([name, place]) =>
    place ? [{ name, ...place }] : [],
  );
  const label = `The maze. ${places.map(({ name, row, col }) => `${name}: row ${row}, column ${col}`).join('; ')}.`;
  const on = ({ row, col }: typeof exit): { translate: string } => ({ translate: `${col + 0.5}px ${row + 0.5}px` });

  return (
    <svg className="maze" role="img" aria-label={label} viewBox={`${left} ${top} ${cols} ${rows}`}>
      <rect className="floor" x={left} y={top} width={cols} height={rows} />
      <path className="walls" d={walls} />
      <path className="exit" style={on(exit)} d="M-.34 .42v-.5a.34 .34 0 0 1 .68 0v.5z" />
      {boss && <path className="enemy" style={on(boss)} d="M0-.48 .48 0 0 .48-.48 0z" />}
      <circle className="player" style={on(player)} r={0.32} />
    </svg>
  );
}
