import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Match } from 'rollstep/replay';
import { fail } from '../input/logs.js';
import { writeSave } from '../output/save-file.js';
import { note } from '../output/terminal.js';
import { messageOf } from '../usage-error.js';

/** Holds the latest match, to save it once. */
export interface Saver {
  readonly update: (match: Match) => Promise<void>;
  readonly save: () => void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Saves at `save`, or when a signal ends the process before that. */
export function saveOnStop(path: string, start: Match): Saver {
  let latest = start;
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);

  function save(): void {
    try {
      writeSave(path, latest);
      note(`Saved to ${path}.`);
    } catch (thrown) {
      fail(2, messageOf(thrown));
    }
    process.off('exit', save);
    for (const signal of SIGNALS) process.off(signal, exit);
  }

  process.on('exit', save);
  for (const signal of SIGNALS) process.on(signal, exit);
  return {
    save,
    update(match) {
      latest = match;
      // A signal is heard only between turns of the event loop, and bots alone would never end one.
      return setImmediate();
    },
  };
}
