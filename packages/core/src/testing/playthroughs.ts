import { Arbitrary, type Random, Stream, Value } from 'fast-check';
import type { Game, GameTypes, Playthrough, Policy } from '../game/game.js';
import { equal } from '../json/compare.js';
import { seatPolicies } from '../runner/policies.js';
import { type Runner, runnerOf } from '../runner/runner.js';
import { checkOptions } from '../validation/options.js';
import { improvise } from './generate.js';
import { DEFAULTS, PLAY_OPTIONS, type PlayOptions } from './options.js';
import { drawsOf, namesIn, pushed, runLengths, without } from './shrink.js';
import { extreme, nameOf, type Taped } from './tape.js';
import { type Director, follow, plainReferee, playthroughOf, runTrial, type TapedGame } from './trial.js';

/** Generated games for your own fast-check properties. Each, shrunk or not, plays with `scriptedInit` and `scriptedStep`. */
export function playthroughs<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<PlayOptions<T>> = {},
): Arbitrary<Playthrough<T>> {
  const runner = runnerOf(game);
  checkOptions('playthroughs', options, PLAY_OPTIONS, arguments[2]);
  const maxSteps = options.maxSteps ?? DEFAULTS.maxSteps;
  return new Playthroughs(
    runner,
    maxSteps,
    options.policy && seatPolicies(runner, options.policy),
  ) as unknown as Arbitrary<Playthrough<T>>;
}

class Playthroughs extends Arbitrary<Playthrough> {
  constructor(
    private readonly runner: Runner,
    private readonly maxSteps: number,
    private readonly policies: readonly Policy[] | undefined,
  ) {
    super();
  }

  generate(random: Random): Value<Playthrough> {
    return this.played(improvise(this.runner, random.nextInt(0, 2 ** 31 - 1), this.maxSteps, this.policies));
  }

  canShrinkWithoutContext(_value: unknown): _value is Playthrough {
    return false;
  }

  shrink(_value: Playthrough, context: unknown): Stream<Value<Playthrough>> {
    const script = context as TapedGame;
    return new Stream(edits(script))
      .map((edited) => this.played(follow(this.runner, edited)))
      .filter((candidate) => isSimpler(candidate.context as TapedGame, script));
  }

  private played(director: Director): Value<Playthrough> {
    const { setup, steps, violation } = runTrial(this.runner, director, plainReferee(this.runner));
    if (violation) throw violation;
    return new Value(playthroughOf(this.runner, { setup, steps }), { setup, steps });
  }
}

function* edits(script: TapedGame): Generator<TapedGame> {
  for (const length of runLengths(script.steps.length)) {
    for (let start = script.steps.length - length; start >= 0; start -= length > 4 ? length : 1)
      yield without(script, start, length);
  }
  for (const end of ['high', 'low'] as const) {
    for (const name of namesIn(script)) yield pushed(script, end, ({ call }) => nameOf(call) === name);
    for (const draw of drawsOf(script).filter(isMiddling)) yield pushed(script, end, (other) => other === draw);
  }
}

function isMiddling({ call, value }: Taped): boolean {
  return !equal(value, extreme(call, 'low')) && !equal(value, extreme(call, 'high'));
}

/** Fewer steps, or as many with fewer middling draws. fast-check stops only if every shrink is strictly simpler. */
function isSimpler(script: TapedGame, than: TapedGame): boolean {
  const middling = (of: TapedGame): number => drawsOf(of).filter(isMiddling).length;
  return (script.steps.length - than.steps.length || middling(script) - middling(than)) < 0;
}
