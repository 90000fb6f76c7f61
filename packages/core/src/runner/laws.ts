import { messageOf } from '../api/errors.js';

/**
 * The laws that every game must obey. The `law` of a reported failure is one of these sentences, or an invariant's
 * name.
 */
export const LAWS = {
  deterministic: 'a step is deterministic',
  inputs: 'a step leaves its inputs alone',
  json: 'states and events are JSON trees',
  schemas: 'states and events fit their schemas',
  noThrow: 'no rule throws',
  ends: 'a step ends',
  hasAction: 'an unfinished game has a legal action',
  listed: 'every listed action is accepted',
  junk: 'junk is refused',
  scores: 'scores are one a seat and within range',
  actor: 'the actor is a seat',
  key: 'states with the same key behave the same',
  runners: 'the two runners agree',
  stored: 'a state behaves the same after JSON',
  aliases: 'no object that changes stands in two places',
  replays: "a game's log replays",
  secrets: "no seat sees another seat's secrets",
  zones: 'cards are made and moved only by add, move and draw',
} as const;

/** Returns the law that an error from a script's interpreter points to, if there is one. */
export function lawOfScriptError(thrown: unknown): string | undefined {
  const message = messageOf(thrown);
  if (/the zone \S+ was changed by hand/.test(message)) return LAWS.zones;
  return message.includes('the script went differently when it was run again') ? LAWS.deterministic : undefined;
}
