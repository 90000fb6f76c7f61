import { createRng, readSeed } from 'rollstep';
import { canonical } from 'rollstep/internal';
import { type LogError, replay } from 'rollstep/replay';
import { GAMES } from './games/index.js';
import { inPageWords } from './map/page-words.js';
import type { Table } from './state/table.js';
import type { Intent } from './state/update.js';

/** File systems take names of up to 255 bytes. */
const MAX_SEED_IN_NAME = 200;

/** A log does not hold its seed, so its name does. */
export function logName({ match, seed = '' }: Table): string {
  const escaped = String(new URLSearchParams({ seed })).replace('=', '-');
  return `${match.game.id}${seed && escaped.length <= MAX_SEED_IN_NAME ? `-${escaped}` : ''}.jsonl`;
}

/** A browser adds " (1)" to the name of a second copy. */
function seedInName(name: string): string | undefined {
  const escaped = /-seed-([^ (]+).*\.jsonl$/.exec(name)?.[1];
  return escaped && new URLSearchParams(`seed=${escaped}`).get('seed')!;
}

/** What opening a file as a log comes to: as much of its match as replays, or only a message. */
export function openLog(text: string, name: string, tables: readonly Table[]): Intent {
  const replayed = replay(GAMES, text);
  const { match } = replayed;
  const header = text.trimStart().split(/[\r\n]/, 1)[0]!;
  const problem = replayed.ok ? undefined : problemOf(name, header, replayed.error);
  if (!match) return { type: 'tell', notice: { message: problem!, isProblem: true } };

  // A seed is shown only if it gives the very dice that the log began with.
  const rng = canonical((JSON.parse(header) as { rng: unknown }).rng);
  const guesses = [seedInName(name), ...tables.map(({ seed }) => seed)];
  const seed = guesses.find((guess) => guess !== undefined && canonical(createRng(readSeed(guess))) === rng);

  const opened = problem ? `${problem} It is shown up to step ${match.length}.` : `Opened ${name}.`;
  const message = seed === undefined ? `${opened} Its seed is unknown.` : opened;
  return { type: 'open', match, seed, notice: { message, isProblem: !replayed.ok } };
}

function problemOf(name: string, header: string, { code, message }: LogError): string {
  if (!/"log"\s*:\s*"rollstep"/.test(header)) return `${name} is not a rollstep log. Open a file that Save log made.`;
  if (code === 'newer-format' || code === 'other-version')
    return `${name} is from another version of the game than this page has.`;
  const cause = inPageWords(message).replace(/\.$/, '');
  if (code === 'diverged') return `${name} parts from the rules at ${cause}.`;
  return `${name}, ${cause.replace(/expected JSON.*/s, 'this line is damaged')}.`;
}
