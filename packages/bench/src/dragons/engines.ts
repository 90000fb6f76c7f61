import { createRequire } from 'node:module';
import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import { assign, createActor, createMachine } from 'xstate';
import type { Contender } from '../measure.js';
import { attackRound, type Die, type Engine, type Fight, isOver, mathDie, newFight } from './round.js';

interface BoardgameClient {
  moves: { attack(): void };
  start(): void;
  getState(): { G: Fight; ctx: { gameover?: unknown } };
}

// boardgame.io has no entry point that Node can import as a module.
const { Client } = createRequire(import.meta.url)('boardgame.io/client') as {
  Client: (options: object) => BoardgameClient;
};

export const rollstep: Engine = (seed) => {
  let position = dragon.init(createRng(seed));
  return () => {
    let rounds = 0;
    for (; !isOver(position.state); rounds++) position = dragon.step(position.state, { type: 'attack' }, position.rng);
    return { rounds, won: position.state.dragon.health <= 0 };
  };
};

export const boardgameIo: Engine = (seed) => {
  const game = {
    seed,
    disableUndo: true,
    setup: newFight,
    moves: { attack: ({ G, random }: { G: Fight; random: { Die: Die } }) => attackRound(G, random.Die) },
    endIf: ({ G }: { G: Fight }) => isOver(G) || undefined,
  };
  const client = Client({ game, numPlayers: 1, debug: false });
  client.start();
  return () => {
    let rounds = 0;
    let state = client.getState();
    for (; !state.ctx.gameover; rounds++) {
      client.moves.attack();
      state = client.getState();
    }
    return { rounds, won: state.G.dragon.health <= 0 };
  };
};

const machine = createMachine({
  types: {} as { context: Fight },
  context: newFight,
  initial: 'fighting',
  states: {
    fighting: {
      always: { guard: ({ context }) => isOver(context), target: 'over' },
      on: {
        attack: {
          actions: assign(({ context }) => {
            const fight = { player: { ...context.player }, dragon: { ...context.dragon } };
            attackRound(fight, mathDie);
            return fight;
          }),
        },
      },
    },
    over: { type: 'final' },
  },
});

export const xstate: Engine = () => {
  const actor = createActor(machine).start();
  return () => {
    let rounds = 0;
    for (; actor.getSnapshot().status === 'active'; rounds++) actor.send({ type: 'attack' });
    return { rounds, won: actor.getSnapshot().context.dragon.health <= 0 };
  };
};

export const byHand: Engine = () => {
  const fight = newFight();
  return () => {
    let rounds = 0;
    for (; !isOver(fight); rounds++) attackRound(fight, mathDie);
    return { rounds, won: fight.dragon.health <= 0 };
  };
};

/** Times the rounds of that many games. Setting the games up is not timed. */
export function roundsOf(engine: Engine, games: number): Contender {
  return () => {
    const ready = Array.from({ length: games }, (_, seed) => engine(seed));
    return () => playAll(games, (seed) => ready[seed]!);
  };
}

/** Times that many whole games, with their setting up. */
export function gamesOf(engine: Engine, games: number): Contender {
  return () => () => {
    playAll(games, engine);
    return games;
  };
}

/** Plays the games and counts their rounds. An engine whose win rate is off is not playing the same game. */
function playAll(games: number, engine: Engine): number {
  let [rounds, wins] = [0, 0];
  for (let seed = 0; seed < games; seed++) {
    const game = engine(seed)();
    rounds += game.rounds;
    if (game.won) wins++;
  }
  if (Math.abs(wins / games - 0.1942) > 2.4 / Math.sqrt(games))
    throw new Error(`Won ${wins} of ${games}; expected 19.4%.`);
  return rounds;
}
