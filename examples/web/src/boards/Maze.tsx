import { type ReactElement, useMemo } from 'react';
import type { Dungeon } from 'rollstep/dungeon';
import { Mark } from './marks.js';

/** A map with a longer side is shown twice: the cells round the player, and an overview. */
const MAX_WHOLE = 31;
const WINDOW = 15;
/** The most cells that are drawn along a side. A larger overview shows a sample. */
const MAX_DRAWN = 200;

interface Props extends Pick<Dungeon, 'view' | 'config'> {
  /** The words for the fight that is on, if one is. */
  readonly fight: string | undefined;
}

interface Frame {
  readonly top: number;
  readonly left: number;
  readonly rows: number;
  readonly cols: number;
}

export function Maze(props: Props): ReactElement {
  const { player } = props.view;
  const { map } = props.config;
  const whole = { top: 0, left: 0, rows: map.length, cols: map[0]!.length };
  const isLarge = Math.max(whole.rows, whole.cols) > MAX_WHOLE;
  const [rows, cols] = [Math.min(WINDOW, whole.rows), Math.min(WINDOW, whole.cols)];
  const top = Math.max(0, Math.min(whole.rows - rows, player.row - (rows >> 1)));
  const left = Math.max(0, Math.min(whole.cols - cols, player.col - (cols >> 1)));

  return (
    <div className="maze">
      <Picture {...props} title="The maze" frame={isLarge ? { top, left, rows, cols } : whole} />
      {isLarge && <Picture {...props} title="Overview" frame={whole} />}
      {props.fight && <strong className={player.row < whole.rows / 2 ? 'banner low' : 'banner'}>{props.fight}</strong>}
    </div>
  );
}

function Picture({
  view: { player, boss },
  config: { map, exit },
  fight,
  title,
  frame: { top, left, rows, cols },
}: Props & { readonly title: string; readonly frame: Frame }): ReactElement {
  const walls = useMemo(() => wallsIn(map, { top, left, rows, cols }), [map, top, left, rows, cols]);
  const side = Math.max(rows, cols);
  const scale = side > MAX_WHOLE ? side / WINDOW : 1;
  // A large mark on the edge needs room beyond it.
  const margin = scale > 1 ? scale / 2 : 0;
  const places = Object.entries({ you: player, exit, boss }).flatMap(([name, place]) =>
    place ? [`${name}: row ${place.row}, column ${place.col}`] : [],
  );

  return (
    <svg
      role="img"
      aria-label={`${title}. ${places.join('; ')}.`}
      viewBox={`${left - margin} ${top - margin} ${cols + 2 * margin} ${rows + 2 * margin}`}
    >
      <svg
        aria-hidden
        x={left}
        y={top}
        width={cols}
        height={rows}
        viewBox={`${left} ${top} ${cols} ${rows}`}
        overflow={scale > 1 ? 'visible' : 'hidden'}
      >
        <rect className="floor" x={left} y={top} width={cols} height={rows} />
        <path className={scale > 1 ? 'wall far' : 'wall'} d={walls} />
        <Mark kind="exit" place={exit} scale={scale} />
        {fight && <Mark kind="fight" place={player} scale={1.4 * scale} />}
        {boss && <Mark kind="boss" place={boss} scale={scale} />}
        <Mark kind="you" place={player} scale={scale} />
      </svg>
    </svg>
  );
}

function wallsIn(map: Dungeon['config']['map'], { top, left, rows, cols }: Frame): string {
  const stride = Math.ceil(Math.max(rows, cols) / MAX_DRAWN);
  let path = '';
  for (let row = top; row < top + rows; row += stride) {
    for (let col = left; col < left + cols; col += stride)
      if (map[row]![col]) path += `M${col} ${row}h${stride}v${stride}h-${stride}z`;
  }
  return path;
}
