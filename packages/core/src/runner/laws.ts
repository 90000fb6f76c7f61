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
} as const;
