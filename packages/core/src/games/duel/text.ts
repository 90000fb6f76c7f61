// The prompts and messages with which the duel is played in a terminal or a browser.

import type { Text } from '../../index.js';
import type { Duel } from './rules.js';

const ABILITIES = ['attack', 'strengthen', 'weaken', 'heal'] as const;

const turnsOf = (count: number): string => (count === 1 ? '1 turn' : `${count} turns`);

/** The text of the duel: its prompts, how typed lines become actions, and how events are told. */
export const text = {
  scene: ({ round }) => `beginning round ${round}`,
  prompt: 'Choose an action: (a)ttack, (s)trengthen, (w)eaken or (h)eal:',

  read(line) {
    const word = line.trim().toLowerCase();
    const type = ABILITIES.find((ability) => word === ability || word === ability[0]);
    return type
      ? { kind: 'play', actions: [{ type }] }
      : { kind: 'mistake', message: 'That action is invalid. Type a, s, w or h.' };
  },

  action: (action) => action.type,

  event(event) {
    switch (event.type) {
      case 'player-attacked':
        return `You chose attack: you deal ${event.damage} damage.`;
      case 'player-strengthened':
        return `You chose strengthen: your damage is now ${event.damage}.`;
      case 'player-weakened':
        return `You chose weaken: the opponent's damage is now ${event.damage}, and its defense ${event.defense}.`;
      case 'player-healed':
        return `You chose heal: you regain ${event.amount} health.`;
      case 'player-failed':
        return `You chose ${event.action}: ${event.action === 'heal' ? 'the ability failed' : 'the opponent resisted'}.`;
      case 'opponent-attacked':
        return `The opponent attacks, and deals ${event.damage} damage.`;
      case 'opponent-hardened':
        return `The opponent hardens: its defense is now ${event.defense}.`;
      case 'opponent-poisoned':
        return `The opponent poisons you: ${event.damage} damage a turn for ${turnsOf(event.turns)}.`;
      case 'poison-hurt':
        return `The poison deals ${event.damage} damage${event.turns === 0 ? ', and wears off' : ''}.`;
    }
  },

  status({ player: { health, damage, defense, poison }, opponent }) {
    const poisoned = poison ? `poisoned (${poison.damage} damage, ${turnsOf(poison.turns)} left)` : 'not poisoned';
    return `Player: health ${health}, damage ${damage}, defense ${defense}, ${poisoned}\nOpponent: health ${opponent.health}\n`;
  },

  outcome: ({ result }, { player, opponent }) =>
    result === 'won'
      ? `Game over: you win!\nYour remaining health: ${player.health}`
      : `Game over: the opponent wins!\nThe opponent's remaining health: ${opponent.health}`,
} satisfies Text<Duel>;
