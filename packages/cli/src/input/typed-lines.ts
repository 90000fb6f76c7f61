import type { Text } from 'rollstep';
import { canonical } from 'rollstep/internal';
import { warn } from '../output/terminal.js';

/** The game's text, with a warning for a typed line that plays something because of what an editor may have added. */
export function mindingSpaces(file: string, text: Text): Text {
  const { read } = text;
  if (!read) return text;
  return {
    ...text,
    read(line) {
      const [reading, trimmed] = [read(line), line.trim()];
      if (reading.kind !== 'play') return reading;
      if (trimmed === '') warn(`${file}: a blank line is a move in this game, and was played.`);
      else if (trimmed !== line && canonical(reading) !== canonical(read(trimmed)))
        warn(`${file}: spaces count in this game, so ${JSON.stringify(line)} was not played as "${trimmed}".`);
      return reading;
    },
  };
}
