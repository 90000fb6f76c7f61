// Liar's Dice with one die each: the example's own rules, as a game and as plain functions on plain states.
import { defineGame, type Game, type TypesOf } from 'rollstep';
import liarsDice from '../../../../examples/liars-dice.js';

type LiarsDice = TypesOf<typeof liarsDice>;
type Action = LiarsDice['action'];
export type State = LiarsDice['state'];

interface Definition {
  actions(state: State, config: object): Action[];
  apply(state: State, action: Action, context: object): void;
  outcome(state: State): { scores: number[] } | null;
}

const config = { seats: 2, dice: 1 };
const rules = (liarsDice as unknown as Record<symbol, { definition: Definition }>)[Symbol.for('rollstep.rules')]!
  .definition;
const contexts = [0, 1].map((seat) => ({ config, seat, emit() {} }));
const FACES = [1, 2, 3, 4, 5, 6];
const dealt = (first: number, second: number): State => ({
  hands: [[first], [second]],
  bid: null,
  seat: 0,
  winner: null,
});

/** The example with one die each. */
export const oneDie = liarsDice.configure(config);

/** The same game on dice with fewer faces. */
export function withFaces(faces: number): Game {
  const smaller = {
    ...rules,
    setup: ({ dice }: { dice: { int(min: number, max: number): number } }) =>
      dealt(dice.int(1, faces), dice.int(1, faces)),
    actions: (state: State) => actionsOf(state).filter((action) => action.type === 'call' || action.face <= faces),
  };
  return (defineGame as unknown as (definition: object) => Game)(smaller).configure(config);
}

/** The 36 ways to start, all as likely. */
export const DEALS: readonly State[] = FACES.flatMap((first) => FACES.map((second) => dealt(first, second)));

/** The legal actions, unchecked. */
export const actionsOf = (state: State): Action[] => rules.actions(state, config);

/** Seat 0's score, if the game is over. */
export const scoreOf = (state: State): number | undefined => rules.outcome(state)?.scores[0];

/** The next state. `apply` changes only the top level, so a shallow copy is enough. */
export function after(state: State, action: Action): State {
  const next = { ...state };
  rules.apply(next, action, contexts[state.seat]!);
  return next;
}

/** The bids so far as text, at one character each. */
export const extended = (bids: string, action: Action): string =>
  action.type === 'bid' ? bids + String.fromCharCode(90 + 6 * action.count + action.face) : bids;

/** The key of an information set: the die of the seat to act, and the bids. */
export const keyOf = (state: State, bids: string): string => state.hands[state.seat]![0] + bids;
