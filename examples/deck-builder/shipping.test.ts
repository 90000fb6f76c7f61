import { readFileSync } from 'node:fs';
import { createRng } from 'rollstep';
import { choose, loadMatch, play, replay, saveMatch, startMatch, stateAt, undo, viewTimeline } from 'rollstep/replay';
import { describe, expect, it } from 'vitest';
import game, { policies } from './index.js';
import v1 from './v1.js';

const golden = (name) => readFileSync(new URL(`../../test/golden/deck-builder-${name}`, import.meta.url), 'utf8');

function playOn(start, policy) {
  let match = start;
  while (!match.game.outcome(match.state)) match = play(match, choose(match, policy, createRng(1))).match;
  return match;
}

describe('version 1', () => {
  it('has a save, made in a squall, that loads under version 2 and plays on', () => {
    const save = JSON.parse(golden('v1.save.json'));
    const { match } = loadMatch(game, save);
    expect(match.game).toMatchObject({ version: 2, config: { ...save.config, anchorRenown: 1 } });
    const { discarding, ...table } = save.state;
    expect(discarding).toEqual([0]);
    const players = table.players.map((player) => ({
      ...player,
      deck: [...player.deck].sort((a, b) => a.localeCompare(b)),
    }));
    expect(players).not.toEqual(table.players);
    expect(match.state).toEqual({ ...table, players, squall: { asked: [], exposed: [0] } });

    const end = playOn(match, policies.raider);
    const played = viewTimeline(end, 0, 1).map(({ action }) => action?.type);
    expect(played[0]).toBe('discard');
    expect(played).toContain('anchor');
    expect(end.state.round).toBe(5);
  });

  it('has a log that still replays, and then becomes a save of version 2', () => {
    const { ok, match } = replay([game, v1], golden('v1.jsonl'));
    expect(ok).toBe(true);
    expect(stateAt(match, 51)).toEqual(JSON.parse(golden('v1.save.json')).state);
    const upgraded = loadMatch(game, saveMatch(match)).match;
    expect(upgraded.game.outcome(upgraded.state)).toEqual({ result: 'seat 0 wins', scores: [1, 0, 0] });
  });
});

describe('a seat', () => {
  const cards = { anchor: { dealt: 0 }, pilot: { dealt: 1 }, squall: { dealt: 0 }, skiff: { dealt: 3 } };
  const small = game.configure({ handSize: 3, cards: { ...cards, chart: { strength: 0 } } });
  const { state, rng } = small.init(createRng(1));
  const player = { ...state.players[0], hand: ['chart', 'pilot', 'skiff'], deck: ['skiff', 'skiff'] };
  const start = startMatch(small, rng, { from: { ...state, players: [player, player] } });

  it("learns how many cards a rival's chart swapped, and not which", () => {
    const swap = (card) => play(start, { type: 'chart', cards: [card] }).match;
    const seen = viewTimeline(swap('pilot'), 1);
    expect(seen).toEqual(viewTimeline(swap('skiff'), 1));
    expect(seen[1].events).toContainEqual({ type: 'discarded', seat: 0, count: 1 });
    expect(viewTimeline(swap('pilot'), 0)[1].action.cards).toEqual(['pilot']);
  });

  it('may take back a skiff, but not a pilot that has shown it new cards', () => {
    const takeBack = (card) => undo(play(start, { type: 'play', card }).match, { seat: 0 });
    expect(takeBack('skiff').match.state).toEqual(start.state);
    expect(takeBack('pilot').error.code).toBe('would-preview');
  });
});

it.each(Object.keys(policies))('the bot %s plays hands of 25 cards without a list of actions', (name) => {
  const cards = Object.fromEntries(Object.keys(game.config.cards).map((card) => [card, { dealt: 4 }]));
  const large = game.configure({ rounds: 1, handSize: 25, cards });
  const blind = (view, { config, dice, seat }) => policies[name](view, { config, dice, seat });
  const played = viewTimeline(playOn(startMatch(large, createRng(1)), blind), 0).map(({ action }) => action?.type);
  expect(played).toContain('chart');
});
