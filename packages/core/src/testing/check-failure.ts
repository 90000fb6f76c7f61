import type { GameTypes, Playthrough } from '../engine/game.js';
import type { Draw } from '../random/call.js';

/** A broken law, with the shortest game found that breaks it. The message tells that game, and has a test to paste. */
export class CheckFailure<T extends GameTypes = GameTypes> extends Error implements Playthrough<T> {
  override readonly name: string = 'CheckFailure';
  readonly code = 'check-failed';
  readonly law: string;
  readonly config: T['config'];
  readonly setup: readonly Draw[];
  readonly steps: Playthrough<T>['steps'];

  constructor(message: string, law: string, playthrough: Playthrough<T>, options?: { cause: unknown }) {
    super(message, options);
    this.law = law;
    this.config = playthrough.config;
    this.setup = playthrough.setup;
    this.steps = playthrough.steps;
  }
}
