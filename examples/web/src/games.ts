import type { Game, GameTypes, Policy, Text } from 'rollstep';
import * as dragon from 'rollstep/dragon';
import * as duel from 'rollstep/duel';
import * as dungeon from 'rollstep/dungeon';

/** What the page knows of a game, besides how to draw it. */
export interface Exhibit<T extends GameTypes = GameTypes> {
  readonly title: string;
  readonly game: Game<T>;
  readonly text: Text<T>;
  readonly policies: Readonly<Record<string, Policy<T>>>;
  /** A button for each action, whether legal now or not, with the keys that press it. */
  readonly controls: readonly { readonly action: T['action']; readonly keys: readonly string[] }[];
  /** How many states the solver may explore before the page settles for estimates. */
  readonly maxStates: number;
}

const exhibit = <T extends GameTypes>(given: Exhibit<T>): Exhibit => given as unknown as Exhibit;

export const EXHIBITS: readonly Exhibit[] = [
  exhibit<dragon.Dragon>({
    ...dragon,
    title: 'Dragon',
    game: dragon.dragon,
    maxStates: 50_000,
    controls: [
      { action: { type: 'attack' }, keys: ['a'] },
      { action: { type: 'heal' }, keys: ['h'] },
      { action: { type: 'wait' }, keys: ['w'] },
    ],
  }),
  exhibit<dungeon.Dungeon>({
    ...dungeon,
    title: 'Dungeon',
    game: dungeon.dungeon,
    maxStates: 700_000,
    controls: [
      { action: { type: 'move', direction: 'up' }, keys: ['w', 'arrowup'] },
      { action: { type: 'move', direction: 'left' }, keys: ['a', 'arrowleft'] },
      { action: { type: 'move', direction: 'down' }, keys: ['s', 'arrowdown'] },
      { action: { type: 'move', direction: 'right' }, keys: ['d', 'arrowright'] },
      { action: { type: 'fight' }, keys: ['f'] },
    ],
  }),
  exhibit<duel.Duel>({
    ...duel,
    title: 'Duel',
    game: duel.duel,
    maxStates: 20_000,
    controls: [
      { action: { type: 'attack' }, keys: ['a'] },
      { action: { type: 'strengthen' }, keys: ['s'] },
      { action: { type: 'weaken' }, keys: ['w'] },
      { action: { type: 'heal' }, keys: ['h'] },
    ],
  }),
];

export function exhibitOf(id: string): Exhibit {
  return EXHIBITS.find(({ game }) => game.id === id)!;
}
