// The axes, colours, labels and escaping that all of the command's SVG charts share.
import { escapeCharacter } from 'rollstep/internal';
import { harmless } from './terminal.js';

/** The rectangle of a chart in which the data is drawn, in pixels. */
export const PLOT: Readonly<Record<'left' | 'top' | 'width' | 'height', number>> = {
  left: 64,
  top: 48,
  width: 560,
  height: 300,
};

/** Okabe and Ito's colours, which most colour-blind people can tell apart. */
export const COLOURS: readonly string[] = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];

/** Matches the characters that XML 1.0 forbids, even as character references. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Escapes text so that it can be the content of an XML element. */
export function xml(text: string): string {
  return harmless(text)
    .replace(NOT_XML, escapeCharacter)
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Writes an SVG `text` element. `more` holds any further attributes. */
export function label(x: number, y: number, anchor: string, text: string, more = ''): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${xml(text)}</text>`;
}

/** Returns the smallest round number (1, 2 or 5 times a power of ten) that is at least `size`. */
export function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return tidy([1, 2, 5, 10].find((times) => times * power >= size * (1 - 1e-12))! * power);
}

/** Drops the rounding error from the end of a number, so that 0.1 + 0.2 is written as 0.3. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}

/** Chooses the ticks of an axis: a few round numbers that enclose all the finite values. */
export function ticksFor(values: readonly number[]): number[] {
  const finite = values.filter(Number.isFinite).toSorted((a, b) => a - b);
  const [least = 0, most = 0] = [finite[0], finite.at(-1)];
  const step = roundStep(Math.max(most - least, 1e-4 * Math.abs(most)) / 6 || 1);
  const first = Math.floor(least / step);
  const length = Math.max(2, Math.ceil(most / step) - first + 1);
  return Array.from({ length }, (_, index) => tidy((first + index) * step));
}

/** Converts a value to its vertical position in a chart. A value beyond the ticks is drawn at the edge. */
export function yOf(value: number, ticks: readonly number[]): number {
  const share = Math.max(0, Math.min(1, (value - ticks[0]!) / (ticks.at(-1)! - ticks[0]!)));
  return Math.round(10 * (PLOT.top + PLOT.height * (1 - share))) / 10;
}

/**
 * The title, axes and margins around a chart's data. `right` is the room beside the plot, and `below` is the room for
 * the labels under it.
 */
export interface Frame {
  readonly title: string;
  readonly across: string;
  /** The labels of the horizontal axis. A chart that draws its own leaves this out. */
  readonly labels?: readonly string[];
  readonly footnote: string;
  readonly ticks: readonly number[];
  readonly showTick: (tick: number) => string;
  readonly right: number;
  readonly below: number;
}

/** Wraps the drawn data in its frame, and returns a complete SVG file. */
export function svgOf(
  { title, across, labels = [], footnote, ticks, showTick, right, below }: Frame,
  data: readonly string[],
): string {
  const [width, bottom] = [PLOT.left + PLOT.width + right, PLOT.top + PLOT.height + below];
  const gridLine = (tick: number): string =>
    `<path d="M${PLOT.left} ${yOf(tick, ticks)}h${PLOT.width}" stroke="#ddd"/>${label(PLOT.left - 8, yOf(tick, ticks) + 4, 'end', showTick(tick))}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + 52}" font-family="sans-serif" font-size="13" fill="#222" role="img">`,
    `<title>${xml(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    label(PLOT.left, 26, 'start', title, ' font-size="16"'),
    ...ticks.map(gridLine),
    ...labels,
    label(PLOT.left + PLOT.width / 2, bottom + 20, 'middle', across),
    label(PLOT.left, bottom + 42, 'start', footnote, ' fill="#666" font-size="11"'),
    ...data,
    '</svg>\n',
  ]
    .filter(Boolean)
    .join('\n');
}
