import type { Dungeon } from 'rollstep/dungeon';
import { text } from 'rollstep/dungeon';
import { readDungeonFlags, USAGE } from './dungeon-flags.js';
import { ask, exit, orUsage, say } from './terminal.js';

const { game, start } = await orUsage(USAGE, readDungeonFlags);
let { state, rng } = game.init(start);

/** The action that needs no asking: it is the only legal one, and the text calls it automatic. */
function automatic(): Dungeon['action'] | undefined {
  const actions = game.actions(state);
  return actions.length === 1 ? actions.find(text.automatic) : undefined;
}

/** Plays an action, and then every round of a fight that it starts. False if it was refused or ended the game. */
function play(first: Dungeon['action']): boolean {
  for (let action: Dungeon['action'] | undefined = first; action; action = automatic()) {
    const next = game.step(state, action, rng);
    if (!next.ok) {
      say(next.error.message);
      return false;
    }
    ({ state, rng } = next);
    for (const event of next.events) say(text.event(event, game.config));
  }
  return !game.outcome(state);
}

let outcome = game.outcome(state);
while (!outcome) {
  say(text.scene(state, game.config));
  const reading = text.read(await ask(text.prompt));
  if (reading.kind === 'play') reading.actions.every(play);
  else if (reading.kind === 'mistake') say(reading.message);
  else await exit(0);
  outcome = game.outcome(state);
}

say(text.outcome(outcome, state));
await exit(0);
