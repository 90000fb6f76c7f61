// The one place that decides what happens to the match in play. Whatever replaces it goes in front of it, and never over it.
import type { Game } from 'rollstep';
import { playAutomatic } from 'rollstep/internal';
import { type Match, play } from 'rollstep/replay';
import { exhibitOf } from '../games/index.js';
import {
  beginsWith,
  deal,
  inFront,
  isOver,
  isSameGame,
  isSameMatch,
  rewound,
  stateOf,
  type Table,
  tableOf,
  VISITOR,
} from './table.js';

/** How many finished matches of each game are kept. An unfinished one stays until the visitor deletes it. */
export const MAX_FINISHED = 20;

/** A message for the visitor. */
export interface Notice {
  readonly message: string;
  readonly isProblem?: boolean;
  /** Whether it stands by the map's settings, and not above the board. */
  readonly isForMap?: boolean;
  /** The line of a file that is at fault, with a mark under the column. */
  readonly excerpt?: string | undefined;
  /** The id of the table that the visitor has just left. */
  readonly back?: string | undefined;
  /** Whether it stays while play goes on. Any other goes at the next move. */
  readonly lasts?: boolean;
}

/** All that the page shows. */
export interface Page {
  /** The latest first. The first is in play, and a game's first is what its tab shows. */
  readonly tables: readonly [Table, ...Table[]];
  /** What is in the seed field, if it was typed and no match has used it yet. */
  readonly typedSeed?: string | undefined;
  readonly notice?: Notice | undefined;
  /** Why the last action was not played. */
  readonly refusal?: string | undefined;
}

/** What the visitor, or the bot, asks for. */
export type Intent =
  | { readonly type: 'act'; readonly action: unknown; readonly seat: number; readonly playOn?: boolean | undefined }
  | { readonly type: 'scrub'; readonly step: number }
  | { readonly type: 'type-seed'; readonly seed: string }
  | { readonly type: 'new-game'; readonly seed?: string | undefined }
  | { readonly type: 'choose-game'; readonly game: Game }
  | { readonly type: 'configure'; readonly game: Game; readonly mapName: string | undefined; readonly message: string }
  | { readonly type: 'open'; readonly match: Match; readonly seed: string | undefined; readonly notice: Notice }
  | { readonly type: 'resume' | 'delete'; readonly id: string }
  | { readonly type: 'tell'; readonly notice?: Notice };

/** The page after an intent. If that drops a typed seed which no match has used, the page says so. */
export function update(page: Page, intent: Intent): Page {
  const next = carryOut(page, intent);
  const typed = page.typedSeed?.trim();
  if (!typed || next.typedSeed !== undefined || next.tables[0].seed === typed) return next;
  const unused = `Seed ${typed} was not used: this game has its own dice. Type a seed and press Enter to start anew.`;
  return { ...next, notice: { ...next.notice, message: next.notice ? `${next.notice.message} ${unused}` : unused } };
}

function carryOut(page: Page, intent: Intent): Page {
  const [table, ...earlier] = page.tables;
  const typed = page.typedSeed?.trim() || undefined;

  switch (intent.type) {
    case 'act':
      // The bot may move while a seed is being typed.
      if (intent.seat !== VISITOR) return { ...act(page, intent), typedSeed: page.typedSeed };
      if (!typed || table.match.length > 0) return act(page, intent);
      return act(replace(page, deal(table.match.game, typed, table.mapName)), intent);
    case 'scrub':
      return { ...page, tables: [{ ...table, at: intent.step }, ...earlier], refusal: undefined };
    case 'type-seed':
      return { ...page, typedSeed: intent.seed };
    case 'new-game': {
      const notice = isOver(table) || table.match.length === 0 ? undefined : { message: 'This is a new game.' };
      const seed = page.typedSeed === undefined ? intent.seed : typed;
      return replace(page, deal(gameAnew(table), seed, table.mapName), notice);
    }
    case 'choose-game': {
      const kept = page.tables.find(({ match }) => match.game.id === intent.game.id);
      if (kept && (kept.match.length > 0 || !typed))
        return kept === table ? page : { tables: inFront(kept, page.tables) };
      return replace(page, deal(kept ? gameAnew(kept) : intent.game, typed, kept?.mapName));
    }
    case 'configure': {
      const { game, mapName, message } = intent;
      if (!isSameGame(game, gameAnew(table))) {
        const dealt = deal(game, typed ?? table.seed, mapName);
        // Settings that were never played with are not worth a place among the earlier games.
        const isDraft = table.match.length === 0 && table.mapName === mapName;
        return replace(isDraft ? { ...page, tables: [dealt, ...earlier] } : page, dealt, { message });
      }
      const notice = { message: 'Nothing has changed, so your game goes on.', isForMap: true };
      return { ...page, tables: [{ ...table, mapName }, ...earlier], notice };
    }
    case 'open': {
      const { match, seed, notice } = intent;
      const twin = page.tables.find((kept) => isSameMatch(kept.match, match));
      return replace(page, twin ? { ...twin, at: match.length, seed } : tableOf(match, { seed }), notice);
    }
    case 'resume':
      return { tables: inFront(page.tables.find(({ id }) => id === intent.id) ?? table, page.tables) };
    case 'delete':
      return { ...page, tables: [table, ...earlier.filter(({ id }) => id !== intent.id)], notice: undefined };
    case 'tell':
      return { ...page, notice: intent.notice && { ...intent.notice, back: wayBack(page) } };
  }
}

function act(page: Page, { action, seat, playOn }: Intent & { type: 'act' }): Page {
  const [table, ...earlier] = page.tables;
  const { game, rng, length } = table.match;
  const exhibit = exhibitOf(game.id);
  // Tried first, so that a refused action never rewinds a long match.
  const tried = game.step(stateOf(table), action, rng, { seat });
  if (!tried.ok && tried.error.code !== 'illegal-action') return page;
  if (!tried.ok) return { ...page, refusal: exhibit.refusal ?? tried.error.message };

  const played = play(rewound(table), action, { seat }).match;
  const match = playOn ? playAutomatic(played, exhibit.text) : played;
  if (table.at < length) return branch(page, match);
  const notice = page.notice?.lasts ? page.notice : undefined;
  return { tables: [{ ...table, match, at: match.length }, ...earlier], notice };
}

/** Plays on from an earlier step. If a table already has those very steps, play goes on there, and no copy is made. */
function branch(page: Page, match: Match): Page {
  const [table, ...earlier] = page.tables;
  const twin = page.tables.find((other) => other.seed === table.seed && beginsWith(other.match, match));
  const next = twin ? atVisitorsTurn({ ...twin, at: match.length }) : tableOf(match, table);
  if (twin === table) return { tables: [next, ...earlier], notice: page.notice };
  const message = `Play goes on from step ${table.at} of ${table.match.length}.`;
  return replace(page, next, { message, back: table.id, lasts: true });
}

/** Moves on past the bot's recorded answers, since the bot acts only at the latest step. */
function atVisitorsTurn(table: Table): Table {
  const { match, at } = table;
  const isThere = at === match.length || match.game.actors(stateOf(table)).includes(VISITOR);
  return isThere ? table : atVisitorsTurn({ ...table, at: at + 1 });
}

/** Puts a table in play. A notice offers the way back to the one that it replaces. */
function replace(page: Page, table: Table, notice?: Notice): Page {
  const [left, ...earlier] = page.tables;
  const { game } = table.match;
  // The same seed and the same moves make a copy of an earlier game, and only one of the two is kept.
  const copy = earlier.find(({ match }) => match.length > 0 && isSameMatch(match, left.match));
  let finished = 0;
  const kept = page.tables.filter((other) => {
    if (other.id === table.id || other === copy) return false;
    if (other.match.game.id !== game.id) return true;
    if (other.match.length === 0) return !isSameGame(other.match.game, game);
    return !isOver(other) || ++finished <= MAX_FINISHED;
  });
  const wanted = notice?.back ?? wayBack(page) ?? left.id;
  const back = kept.find(({ id }) => id === (wanted === copy?.id ? left.id : wanted))?.id;
  return { tables: [table, ...kept], notice: notice && { ...notice, back } };
}

/** Until a move is made, the way back leads to the last table that was played at, however many have been opened since. */
function wayBack({ notice }: Page): string | undefined {
  return notice?.lasts ? undefined : notice?.back;
}

/** The game for a table's next match. Of a log's config, it keeps only what the page lets a visitor see and change. */
function gameAnew({ match: { game } }: Table): Game {
  const exhibit = exhibitOf(game.id);
  const anew = exhibit.game.configure(exhibit.settings?.(game.config) ?? {});
  // The same object keeps the solver's work.
  return isSameGame(anew, game) ? game : anew;
}
