// The other engines, each in every way that it can be run. A game's rules reach them as a `Rulebook`.
import { createRequire } from 'node:module';
import { assign, createActor, createMachine, initialTransition, transition } from 'xstate';
import type { Engine } from './games.js';

/** Chance, under boardgame.io's names. */
export interface Random {
  readonly Die: (sides: number) => number;
  readonly Shuffle: <Item>(items: Item[]) => Item[];
}

/** A game's rules, and the policy that plays it. */
export interface Rulebook<State extends object, Move extends object> {
  readonly setup: (random: Random) => State;
  readonly choose: (state: State) => Move;
  readonly apply: (state: State, move: Move, random: Random) => void;
  /** A copy that `apply` may change, which shares what that move leaves alone. XState has no drafts. */
  readonly copyFor: (state: State, move: Move) => State;
  readonly isOver: (state: State) => boolean;
  readonly isWon: (state: State) => boolean;
}

/** Chance from `Math.random`, which cannot be seeded or saved. */
export const mathRandom: Random = {
  Die: (sides) => 1 + Math.floor(Math.random() * sides),
  Shuffle(items) {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = Math.floor(Math.random() * (last + 1));
      [shuffled[last], shuffled[other]] = [shuffled[other]!, shuffled[last]!];
    }
    return shuffled;
  },
};

type Stored<State> = { G: State; ctx: { gameover?: unknown } };

// boardgame.io has no entry point that Node can import as a module.
const require = createRequire(import.meta.url);
const { Client } = require('boardgame.io/client') as {
  Client: <State>(options: object) => { moves: { play(move: object): void }; getState(): Stored<State> };
};
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require('boardgame.io/internal') as {
  CreateGameReducer: <State>(options: object) => (state: Stored<State>, action: object) => Stored<State>;
  InitializeGame: <State>(options: object) => Stored<State>;
  ProcessGameConfig: (game: object) => object;
};

/** boardgame.io with undo off: its headless client, and its bare reducer. */
export function boardgameIo<State extends object, Move extends object>(
  rules: Rulebook<State, Move>,
): Record<string, Engine> {
  const game = ProcessGameConfig({
    disableUndo: true,
    setup: ({ random }: { random: Random }) => rules.setup(random),
    moves: { play: ({ G, random }: { G: State; random: Random }, move: Move) => rules.apply(G, move, random) },
    endIf: ({ G }: { G: State }) => rules.isOver(G) || undefined,
  });
  const reduce = CreateGameReducer<State>({ game });

  const client: Engine = (seed) => {
    // It plays without `start`, which would keep every client alive in a global list.
    const app = Client<State>({ game: { ...game, seed }, numPlayers: 1, debug: false });
    return () => {
      let [state, steps] = [app.getState(), 0];
      for (; !state.ctx.gameover; steps++) {
        app.moves.play(rules.choose(state.G));
        state = app.getState();
      }
      return { steps, won: rules.isWon(state.G) };
    };
  };
  const reducer: Engine = (seed) => {
    let state = InitializeGame<State>({ game: { ...game, seed }, numPlayers: 1 });
    return () => {
      let steps = 0;
      for (; !state.ctx.gameover; steps++) {
        const payload = { type: 'play', args: [rules.choose(state.G)], playerID: '0' };
        state = reduce(state, { type: 'MAKE_MOVE', payload });
      }
      return { steps, won: rules.isWon(state.G) };
    };
  };
  return { 'boardgame.io client': client, 'boardgame.io reducer': reducer };
}

/** XState, with `Math.random` and no validation: an actor, and the pure `transition`. */
export function xstate<State extends object, Move extends object>(
  rules: Rulebook<State, Move>,
): Record<string, Engine> {
  const machine = createMachine({
    types: {} as { context: { state: State }; events: { type: 'play'; move: Move } },
    context: () => ({ state: rules.setup(mathRandom) }),
    on: {
      play: {
        actions: assign(({ context, event }) => {
          const state = rules.copyFor(context.state, event.move);
          rules.apply(state, event.move, mathRandom);
          return { state };
        }),
      },
    },
  });

  const actor: Engine = () => {
    const running = createActor(machine).start();
    return () => {
      let [{ state }, steps] = [running.getSnapshot().context, 0];
      for (; !rules.isOver(state); steps++) {
        running.send({ type: 'play', move: rules.choose(state) });
        state = running.getSnapshot().context.state;
      }
      return { steps, won: rules.isWon(state) };
    };
  };
  const pure: Engine = () => {
    let [snapshot] = initialTransition(machine);
    return () => {
      let steps = 0;
      for (; !rules.isOver(snapshot.context.state); steps++) {
        [snapshot] = transition(machine, snapshot, { type: 'play', move: rules.choose(snapshot.context.state) });
      }
      return { steps, won: rules.isWon(snapshot.context.state) };
    };
  };
  return { 'XState actor': actor, 'XState transition': pure };
}
