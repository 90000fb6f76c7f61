// Draws a distribution as an SVG bar chart, for `rollstep odds --svg`.
import type { Distribution } from 'rollstep/analysis';
import { barsWithMissing, showChance } from './distribution.js';
import { COLOURS, label, PLOT, svgOf, ticksFor, tidy, xml, yOf } from './svg.js';

const LONGEST_LABEL = 24;
/** A generous estimate of the width of one character of a label, in pixels. */
const CHARACTER = 7.5;

/** Draws a distribution as an SVG bar chart. Each bar's tooltip has its whole label and its chance. */
export function barChart(
  distribution: Pick<Distribution, 'values' | 'missing'>,
  title: string,
  across: string,
): string {
  const bins = barsWithMissing(distribution);
  const ticks = ticksFor([0, ...bins.map(({ chance }) => chance)]);
  const [slot, bottom] = [PLOT.width / bins.length, PLOT.top + PLOT.height];
  const names = bins.map((bin) => shortened(bin.label));
  const longest = CHARACTER * Math.max(...names.map((name) => name.length));
  const tooWide = names.map((name) => CHARACTER * name.length > slot - 2);
  const allUpright = bins.some(({ isRest }, at) => !isRest && tooWide[at]);
  const size = Math.min(12, Math.floor(slot));

  const bars = bins.map(({ label: name, chance, isRest }, at) => {
    const [x, top] = [Math.round(10 * (PLOT.left + slot * (at + 0.5))) / 10, yOf(chance, ticks)];
    const box = `x="${(x - 0.42 * slot).toFixed(1)}" y="${top}" width="${(0.84 * slot).toFixed(1)}" height="${(bottom - top).toFixed(1)}"`;
    const tick =
      allUpright || tooWide[at]
        ? label(
            x,
            bottom + 8,
            'end',
            names[at]!,
            ` font-size="${size}" dy="0.35em" transform="rotate(-90 ${x} ${bottom + 8})"`,
          )
        : label(x, bottom + 20, 'middle', names[at]!, ` font-size="${size}"`);
    return `<rect ${box} fill="${isRest ? '#999' : COLOURS[0]}"><title>${xml(name)}: ${showChance(chance)}</title></rect>${tick}`;
  });
  const rests = bins.filter(({ isRest }) => isRest).map((bin) => `${bin.label} ${showChance(bin.chance)}`);
  const footnote = rests.length > 0 ? `In grey: ${rests.join('; ')}.` : '';
  const showTick = (chance: number): string => `${tidy(100 * chance)}%`;
  const below = tooWide.includes(true) ? Math.ceil((longest * size) / 13) + 10 : 20;
  return svgOf({ title, across, footnote, ticks, showTick, right: 24, below }, bars);
}

function shortened(name: string): string {
  const characters = Array.from(name);
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…` : name;
}
