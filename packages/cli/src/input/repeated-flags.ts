import type { Command } from 'commander';
import { warn } from '../output/terminal.js';

/** Warns of a flag that takes one value and is given several. It is no error, since a script may override its own flags. */
export function warnOfRepeats(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    let times = 0;
    command.on(`option:${option.name()}`, () => times++);
    command.hook('preAction', () => {
      const collects = Array.isArray(command.getOptionValue(option.attributeName()));
      if (times > 1 && !collects) warn(`${option.long} is given ${times} times, and only the last counts.`);
    });
  }
}
