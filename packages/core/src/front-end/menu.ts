import type { Game } from '../game/game.js';
import { rulesOf } from '../game/rules.js';
import type { Reading } from '../game/text.js';
import { jsonOrText } from '../json/parse.js';

/** The choices of a game whose text reads no input of its own. */
export interface Menu {
  readonly lines: string[];
  readonly prompt: string;
  /** A line that turns the page or searches is a `mistake`, whose message is what to show. */
  read(line: string): Reading<unknown>;
}

/** The most actions that are listed at once. More than that come a page at a time. */
const LONGEST = 50;
const PAGE = 15;

/**
 * Numbers the actions from 1, and then the `anytime` ones, which every page shows. It reads a number, a name, an action
 * as JSON, or `q`; a long menu also reads `more` and `/words`.
 */
export function createMenu(
  actions: readonly unknown[],
  nameOf: (action: unknown) => string,
  anytime: readonly unknown[] = [],
): Menu {
  const choices = [...actions, ...anytime];
  const names = choices.map((action) => nameOf(action));
  const lineOf = (index: number): string => `  ${index + 1}. ${names[index]}`;
  const isLong = actions.length > LONGEST;
  let listed = [...actions.keys()];
  let start = 0;

  function page(): string[] {
    const shown = isLong ? listed.slice(start, start + PAGE) : listed;
    const place = listed.length > 0 ? `${start + 1} to ${start + shown.length} of ${listed.length}` : 'None found';
    return [
      ...shown.map(lineOf),
      ...(isLong ? [`  (${place}. Type more for the next page, or /words to search.)`] : []),
      ...anytime.map((_, index) => lineOf(actions.length + index)),
    ];
  }

  function browse(typed: string): string {
    if (typed.startsWith('/')) [listed, start] = [search(names.slice(0, actions.length), typed.slice(1)), 0];
    else start = start + PAGE < listed.length ? start + PAGE : 0;
    return page().join('\n');
  }

  return {
    lines: page(),
    prompt: 'Choose a number, ? for a hint, or q to quit:',
    read(line) {
      const typed = line.trim();
      const index = /^\d+$/.test(typed) ? Number(typed) - 1 : names.indexOf(typed);
      if (index in choices) return { kind: 'play', actions: [choices[index]] };
      if (/^q(uit)?$/i.test(typed)) return { kind: 'quit' };
      if (/^[{[]/.test(typed)) return { kind: 'play', actions: [jsonOrText(typed)] };
      if (isLong && /^(m(ore)?$|\/)/i.test(typed)) return { kind: 'mistake', message: browse(typed) };
      const expected = choices.length > 1 ? `a number from 1 to ${choices.length}` : '1';
      return { kind: 'mistake', message: `That is not on the menu. Type ${expected}.` };
    },
  };
}

/** The indices of the names that hold each word as often as the query does. The shortest, and so closest, come first. */
function search(names: readonly string[], query: string): number[] {
  const wanted = wordsOf(query);
  if (wanted.length === 0) return [...names.keys()];
  wanted.sort((a, b) => b.length - a.length);
  return [...names.keys()]
    .filter((index) => holdsAll(wordsOf(names[index]!), wanted))
    .sort((a, b) => names[a]!.length - names[b]!.length);
}

/** A word may be cut short, and a number may not: 1 does not find 12. */
function holdsAll(words: string[], wanted: readonly string[]): boolean {
  return wanted.every((part) => {
    const at = words.findIndex((word) => (/^\d+$/.test(part) ? word === part : word.startsWith(part)));
    if (at >= 0) words.splice(at, 1);
    return at >= 0;
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^\s,;:="'()[\]{}]+/g) ?? [];
}

/** Whether a game has `actors` or `anytime`, so that a step's seat does not follow from its state. */
export function namesSeats(game: Game): boolean {
  return rulesOf(game).namesSeats;
}
