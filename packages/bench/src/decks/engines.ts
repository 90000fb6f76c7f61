import { createRng } from 'rollstep';
import type { Engine, Expected } from '../games.js';
import { boardgameIo, mathRandom, type Rulebook, xstate } from '../peers.js';
import { deckBuilder } from './game.js';
import { applyMove, deal, firstMove, hasLoser, type Move, type Table } from './rules.js';

const rules: Rulebook<Table, Move> = {
  setup: (random) => deal(random.Shuffle),
  choose: firstMove,
  apply: (table, move, random) => applyMove(table, move, random.Shuffle),
  copyFor(table, move) {
    const players = table.players.map((player) => ({ ...player }));
    const player = players[table.seat]!;
    const { deck, hand, played, discards } = player;
    if (move.type !== 'buy') [player.hand, player.played] = [[...hand], [...played]];
    if (move.type !== 'play') player.discards = [...discards];
    if (move.type === 'end') player.deck = [...deck];
    if (move.type === 'buy') return { ...table, players, row: [...table.row], supply: [...table.supply] };
    return { ...table, players };
  },
  isOver: hasLoser,
  isWon: (table) => table.seat === 0,
};

/** The deck-builder, always playing the first legal move, from 100,000 games of the hand-written loop. */
export const expected: Expected = { winRate: 0.577, meanSteps: 172 };

/** The deck-builder on rollstep's `step`. */
export const rollstep: Engine = (seed) => {
  let position = deckBuilder.init(createRng(seed));
  return () => {
    let steps = 0;
    for (; !hasLoser(position.state); steps++)
      position = deckBuilder.step(position.state, firstMove(position.state), position.rng);
    return { steps, won: position.state.seat === 0 };
  };
};

/** The deck-builder with no engine: one state, changed in place. */
export const byHand: Engine = () => {
  const table = deal(mathRandom.Shuffle);
  return () => {
    let steps = 0;
    for (; !hasLoser(table); steps++) applyMove(table, firstMove(table), mathRandom.Shuffle);
    return { steps, won: table.seat === 0 };
  };
};

/** The deck-builder on the other engines. */
export const peers: Record<string, Engine> = { ...boardgameIo(rules), ...xstate(rules) };
