// A numbered menu of actions, which a front end shows when a game's `Text` has no `read` function to parse typed input.

import type { Game } from '../game/game.js';
import { rulesOf } from '../game/rules.js';
import type { Reading } from '../game/text.js';
import { jsonOrText } from '../json/parse.js';

/** A menu's lines to print, its prompt, and the function that interprets the player's answer. */
export interface Menu {
  readonly lines: string[];
  readonly prompt: string;
  /** Interprets a typed line. Paging and searching return a `mistake` whose message is the new page to show. */
  read(line: string): Reading<unknown>;
}

/** The most actions that a menu lists all at once. A longer menu is shown one page at a time. */
const MAX_UNPAGED = 50;
const PAGE_SIZE = 15;

/**
 * Creates a menu that numbers `actions` from 1, followed by the `anytime` actions, which appear on every page. The
 * player may type a number, an action's name, an action as JSON, or `q` to quit. A menu with several pages also accepts
 * `more` for the next page and `/words` to search.
 */
export function createMenu(
  actions: readonly unknown[],
  nameOf: (action: unknown) => string,
  anytime: readonly unknown[] = [],
): Menu {
  const choices = [...actions, ...anytime];
  const names = choices.map((action) => nameOf(action));
  const lineOf = (index: number): string => `  ${index + 1}. ${names[index]}`;
  const isLong = actions.length > MAX_UNPAGED;
  let listed = [...actions.keys()];
  let start = 0;

  function page(): string[] {
    const shown = isLong ? listed.slice(start, start + PAGE_SIZE) : listed;
    const place = listed.length > 0 ? `${start + 1} to ${start + shown.length} of ${listed.length}` : 'None found';
    return [
      ...shown.map(lineOf),
      ...(isLong ? [`  (${place}. Type more for the next page, or /words to search.)`] : []),
      ...anytime.map((_, index) => lineOf(actions.length + index)),
    ];
  }

  function browse(typed: string): string {
    if (typed.startsWith('/')) [listed, start] = [search(names.slice(0, actions.length), typed.slice(1)), 0];
    else start = start + PAGE_SIZE < listed.length ? start + PAGE_SIZE : 0;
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

/**
 * Returns the indices of the names that contain every word of the query, as many times as the query does. Shorter names
 * are closer matches, so they come first.
 */
function search(names: readonly string[], query: string): number[] {
  const wanted = wordsOf(query);
  if (wanted.length === 0) return [...names.keys()];
  wanted.sort((a, b) => b.length - a.length);
  return [...names.keys()]
    .filter((index) => matchesAll(wordsOf(names[index]!), wanted))
    .sort((a, b) => names[a]!.length - names[b]!.length);
}

/**
 * Tests whether each wanted word matches a different one of `words`, and removes the matches from `words`. A word may
 * match by its prefix, but a number must match whole, so that 1 finds 1♠ but neither 12 nor 1.5.
 */
function matchesAll(words: string[], wanted: readonly string[]): boolean {
  return wanted.every((part) => {
    const at = words.findIndex((word) =>
      /^\d+$/.test(part) ? /^[\d.]*/.exec(word)![0] === part : word.startsWith(part),
    );
    if (at >= 0) words.splice(at, 1);
    return at >= 0;
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^\s,;:="'()[\]{}]+/g) ?? [];
}

/** Tests whether a game defines `actors` or `anytime`, in which case the state alone does not say which seat acts. */
export function namesSeats(game: Game): boolean {
  return rulesOf(game).namesSeats;
}
