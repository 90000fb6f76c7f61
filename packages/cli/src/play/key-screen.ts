import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import type { Text } from 'rollstep';
import { harmless } from '../output/terminal.js';
import type { Screen } from './screen.js';

/** The least width at which the story goes beside the scene, not below it. */
const STORY_WIDTH = 24;
const STORY_KEPT = 500;

/** A key at a time, redrawn in place on the terminal's second screen. The last picture is left on the first. */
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
  // It keeps the keys that come while a step is being played.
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
      story = [...story, ...linesOf(lines)].slice(-STORY_KEPT);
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

/** The scene, with as much of the story's end as fits beside it or below it. */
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
