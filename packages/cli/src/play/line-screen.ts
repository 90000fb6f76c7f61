import { createInterface } from 'node:readline';
import { print } from '../output/terminal.js';
import type { Screen } from './screen.js';

/** A line at a time, scrolling: for a pipe, and for most games on a terminal. */
export function lineScreen(): Screen {
  const reader = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  const tell = (told: readonly string[]): void => told.forEach(print);
  const wipes = process.stdin.isTTY && process.stdout.isTTY;
  const wipe = (): unknown => process.stdout.write('\x1b[H\x1b[2J\x1b[3J');

  return {
    tell,
    wipes,
    async ask(scene, prompt) {
      tell([...scene, prompt]);
      const line = await lines.next();
      return line.done ? { ending: 'no-input' } : line.value.replace(/^\ufeff/, '');
    },
    async handOver(seat) {
      if (!wipes) return print(`\nSeat ${seat} sees:`);
      wipe();
      print(`Pass the keyboard to seat ${seat}, and press Enter.`);
      await lines.next();
    },
    finish() {},
    close: () => reader.close(),
  };
}
