// The two user interfaces of `rollstep play`: a scrolling one that reads whole lines, and a full-screen one that reads
// single keys. Both show the scene, which is the game's picture of the current state, and the story, which is the
// narration so far.
import { on } from 'node:events';
import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import type { Text } from 'rollstep';
import { harmless, print } from '../output/terminal.js';

/** The reason why no input could be read: stdin ended, or the user pressed Ctrl-C. */
export type EndOfInput = { readonly ending: 'no-input' | 'interrupted' };

/** The user interface through which a match is shown and moves are read. */
export interface Screen {
  /** Adds lines to the narration of the match. */
  readonly tell: (lines: readonly string[]) => void;
  /** Shows the current state and a prompt, and waits for the player's input. */
  readonly ask: (scene: readonly string[], prompt: string) => Promise<string | EndOfInput>;
  /** Hides one seat's secrets before another sits down. */
  readonly handOver: (seat: number) => Promise<void>;
  /** Whether `handOver` clears everything that has been shown. */
  readonly wipes: boolean;
  /** Sets the final scene, for a screen that leaves its last frame visible after it closes. */
  readonly finish: (scene: readonly string[]) => void;
  readonly close: () => void;
}

/** Creates a scrolling screen that reads a line at a time. It is used for pipes, and for most games on a terminal. */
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

/** The narration goes beside the scene if more than this many columns are free, and otherwise below it. */
const STORY_WIDTH = 24;
const MAX_STORY_LINES = 500;

/**
 * Creates a screen that reads single keys and redraws in place, in the terminal's alternate buffer. Closing it prints
 * the last frame to the normal buffer.
 */
export function keyScreen(keys: NonNullable<Text['keys']>): Screen {
  const { stdin, stdout } = process;
  let story: string[] = [];
  let shown = { scene: [] as readonly string[], prompt: '' };
  const linesOf = (texts: readonly string[]): string[] => texts.flatMap((text) => harmless(text).split('\n'));
  const frame = (): string[] => [
    ...layOut(linesOf(shown.scene), story, stdout.columns || 80, (stdout.rows || 24) - 1),
    harmless(shown.prompt),
  ];
  const draw = (): unknown => stdout.write(`\x1b[H${frame().join('\x1b[K\n')}\x1b[J`);
  const restore = (): unknown => stdout.write('\x1b[?1049l');
  const terminate = (): never => process.exit(143);

  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdout.write('\x1b[?1049h');
  stdout.on('resize', draw);
  process.on('exit', restore).on('SIGTERM', terminate);
  // The iterator buffers the keys that are pressed while a step is being played.
  const presses = on(stdin, 'keypress', { close: ['end'] }) as AsyncIterator<[string | undefined, Key]>;

  async function ask(scene: readonly string[], prompt: string): ReturnType<Screen['ask']> {
    shown = { scene, prompt };
    draw();
    for (;;) {
      const press = await presses.next();
      if (press.done) return { ending: 'no-input' };
      const [character, { name = '', ctrl }] = press.value;
      if (ctrl && (name === 'c' || name === 'd')) return { ending: name === 'c' ? 'interrupted' : 'no-input' };
      const line = Object.hasOwn(keys, name) ? keys[name as keyof typeof keys] : character?.trim();
      if (line && !ctrl) return line;
    }
  }

  return {
    ask,
    wipes: true,
    tell(lines) {
      story = [...story, ...linesOf(lines)].slice(-MAX_STORY_LINES);
    },
    async handOver(seat) {
      story = [];
      await ask([], `Pass the keyboard to seat ${seat}, and press a letter.`);
    },
    finish(scene) {
      shown = { scene, prompt: '' };
    },
    close() {
      process.off('exit', restore).off('SIGTERM', terminate);
      stdout.off('resize', draw);
      stdin.setRawMode(false).pause();
      restore();
      stdout.write(`${frame().join('\n').trimEnd()}\n`);
    },
  };
}

/** Lays out the scene, with as many of the latest lines of narration as fit beside it or below it. */
function layOut(scene: readonly string[], story: readonly string[], columns: number, rows: number): string[] {
  const left = scene.reduce((widest, line) => Math.max(widest, line.length), 0) + 2;
  const beside = columns - left > STORY_WIDTH;
  const wrap = new RegExp(`.{1,${Math.max(1, (beside ? columns - left : columns) - 1)}}(?= |$)|\\S+`, 'g');
  const wrapped = story.flatMap((line) => line.match(wrap) ?? ['']);
  if (!beside) return [...scene, ...wrapped.slice(-Math.max(3, rows - scene.length))];

  const told = wrapped.slice(-Math.max(1, Math.min(rows, Math.max(scene.length, 12))));
  return Array.from({ length: Math.max(scene.length, told.length) }, (_, row) =>
    `${(scene[row] ?? '').padEnd(left)}${told[row] ?? ''}`.trimEnd(),
  );
}
