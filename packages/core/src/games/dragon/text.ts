// The prompts and messages with which the dragon fight is played in a terminal or a browser.

import type { Text } from '../../index.js';
import type { Dragon } from './rules.js';

/** The text of the dragon fight: its prompts, how typed lines become actions, and how events are told. */
export const text = {
  seed: { prompt: 'Enter a seed number: ', algorithm: 'python' },
  prompt: 'What do you want to do? {a: attack, h: heal, anything_else: do nothing} ',
  read: (line) => ({ kind: 'play', actions: [{ type: line === 'a' ? 'attack' : line === 'h' ? 'heal' : 'wait' }] }),
  action: (action) => action.type,

  event(event) {
    switch (event.type) {
      case 'player-missed':
        return 'You attacked the dragon!\nYour attack missed!';
      case 'player-struck': {
        const weakPoint = event.weakPoint ? 'You found a weak point on the dragon!\n' : '';
        return `You attacked the dragon!\n${weakPoint}Your attack did ${event.damage} damage to the dragon.`;
      }
      case 'player-healed':
        return `You restored ${event.amount} health.`;
      case 'player-waited':
        return "You're dazed from the fight and take a moment to gather yourself.";
      case 'dragon-laughed':
        return 'The dragon laughs at you arrogantly and does nothing else.';
      case 'dragon-struck': {
        const blow = event.move === 'tail' ? 'swings its tail at you' : 'swipes at you with its claw';
        return `The dragon ${blow} dealing ${event.damage} damage to you.`;
      }
    }
  },

  status: ({ player, dragon }) => `Health Banner\nPlayer Health: ${player.health}\nDragon Health: ${dragon.health}\n`,
  outcome: ({ result }) => (result === 'won' ? 'The Player Won!' : 'The Dragon Won!'),
} satisfies Text<Dragon>;
