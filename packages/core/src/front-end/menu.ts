import type { Reading } from '../engine/text.js';
import { jsonOrText } from '../json/parse.js';

/** The choices of a game whose text reads no input of its own. */
export interface Menu {
  readonly lines: string[];
  readonly prompt: string;
  read(line: string): Reading<unknown>;
}

/** Numbers the actions from 1. It reads a number, a name, an action as JSON, or `q`. */
export function createMenu(actions: readonly unknown[], nameOf: (action: unknown) => string): Menu {
  const names = actions.map(nameOf);
  return {
    lines: names.map((name, index) => `  ${index + 1}. ${name}`),
    prompt: 'Choose a number, ? for a hint, or q to quit:',
    read(line) {
      const typed = line.trim();
      const index = /^\d+$/.test(typed) ? Number(typed) - 1 : names.indexOf(typed);
      if (index in actions) return { kind: 'play', actions: [actions[index]] };
      if (/^q(uit)?$/i.test(typed)) return { kind: 'quit' };
      if (typed.startsWith('{')) return { kind: 'play', actions: [jsonOrText(typed)] };
      const expected = actions.length > 1 ? `a number from 1 to ${actions.length}` : '1';
      return { kind: 'mistake', message: `That is not on the menu. Type ${expected}.` };
    },
  };
}
