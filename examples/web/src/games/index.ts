import type { Game } from 'rollstep';
import dragon from './dragon.js';
import duel from './duel.js';
import dungeon from './dungeon.js';
import type { Exhibit } from './exhibit.js';
import liarsDice from './liars-dice.js';

export const EXHIBITS: readonly Exhibit[] = [dragon, dungeon, duel, liarsDice];

export const GAMES: readonly Game[] = EXHIBITS.map(({ game }) => game);

export function exhibitOf(id: string): Exhibit {
  return EXHIBITS.find(({ game }) => game.id === id)!;
}
