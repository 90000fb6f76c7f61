// The dragon's default rules once more, for the engines that rollstep is compared with.

export interface Fight {
  player: { health: number };
  dragon: { health: number };
}

/** A die with that many sides. */
export type Die = (sides: number) => number;

/** Sets up a game, and returns a function that attacks until it ends. */
export type Engine = (seed: number) => () => { rounds: number; won: boolean };

export const newFight = (): Fight => ({ player: { health: 10 }, dragon: { health: 20 } });

export const isOver = (fight: Fight): boolean => fight.player.health <= 0 || fight.dragon.health <= 0;

export function attackRound(fight: Fight, die: Die): void {
  const roll = die(6);
  if (roll > 1) fight.dragon.health -= die(4) + (roll === 6 ? die(4) : 0);
  if (fight.dragon.health <= 0) return;
  const move = die(3);
  if (move > 1) fight.player.health -= die(3) + (move === 3 ? 2 : 0);
}

export const mathDie: Die = (sides) => 1 + Math.floor(Math.random() * sides);
