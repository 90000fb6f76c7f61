// Runs a script's generators, and keeps the questions that they are waiting on.
//
// This is a cooperative scheduler with structured concurrency. Each generator is a task. `ask` suspends its task until
// the seat answers. `all` and `race` start a child task for each seat, in the order of the seats, and suspend their own
// task until the children have ended. Only one task runs at a time, so the same answers always give the same game.
import { brokenRule, type RollstepError } from '../api/errors.js';
import { isSeat } from '../game/rules.js';
import { show } from '../json/show.js';
import type { Layout } from './zones.js';

type Steps = Generator<unknown, unknown, unknown>;

/** One running generator. It waits on a question or on a fork, unless it is the one that is running. */
interface Task {
  readonly steps: Steps;
  /** The fork that started this task, and the task's position among that fork's seats. */
  readonly parent: Fork | undefined;
  readonly position: number;
  waitsOn: Question | Fork | undefined;
}

/** A call of `ask`. */
export class Question {
  /** The task that waits for the answer. */
  task: Task | undefined = undefined;
  /** In a game whose cards are objects, the very list that the script passed, of which `actions` may be a copy. */
  listed: readonly unknown[] | undefined = undefined;

  constructor(
    readonly seat: number,
    public actions: readonly unknown[],
    readonly label: string | null,
    readonly open: boolean,
    /** How many actions had been played in the run when this was asked. */
    readonly askedAt: number,
  ) {}
}

/** A call of `all` or `race`. */
class Fork {
  /** The task that waits for the children. It is set once they have all been started. */
  task: Task | undefined = undefined;
  readonly children: Task[] = [];
  /** What the call returns: the results so far for `all`, and the winner or `null` for `race`. */
  result: unknown;
  unfinished: number;

  constructor(
    readonly call: 'all' | 'race',
    readonly seats: readonly number[],
    readonly script: (seat: number) => unknown,
  ) {
    this.result = call === 'all' ? seats.map(() => undefined) : null;
    this.unfinished = seats.length;
  }
}

/** This many calls in a row with no `yield*` must be a loop that would never end. */
const MAX_FORGOTTEN = 1000;

/** The tasks of one game in play. */
export class Scheduler {
  /** Each seat's open question, if it has one. */
  readonly questions: (Question | undefined)[];
  /** Whether the latest script has ended, and what it returned. */
  hasEnded = false;
  returned: unknown = undefined;

  private root: Task | undefined = undefined;
  /** How many calls of `ask`, `all` and `race` have not been passed to `yield*`, and the name of the latest. */
  private forgotten = 0;
  private latestCall = '';

  /** `onAsk` is told of each new question, and of whether it is inside `all` or `race`. */
  constructor(
    private readonly layout: Layout,
    private readonly onAsk: (question: Question, isInFork: boolean) => void,
  ) {
    this.questions = Array.from({ length: layout.seats }, () => undefined);
  }

  /** Starts a script, and runs it until it waits or ends. */
  start(steps: unknown): void {
    this.hasEnded = false;
    this.root = this.createTask('script', steps, undefined, 0);
    this.resume(this.root, undefined);
  }

  /** Closes a question with its answer, and runs on until every task waits or the script ends. */
  answer(question: Question, action: unknown): void {
    this.questions[question.seat] = undefined;
    this.resume(question.task!, action);
  }

  /** Withdraws all of the script's questions, and ends it as if it had returned this value. */
  stop(returned: unknown): void {
    this.cancel(this.root!);
    [this.hasEnded, this.returned] = [true, returned];
  }

  /** Implements `ask`. */
  ask(question: Question): Steps {
    this.checkSeat('ask', question.seat);
    return this.suspendOn('ask', question);
  }

  /** Implements `all` and `race`. */
  fork(call: Fork['call'], seats: readonly number[], script: Fork['script']): Steps {
    if (!Array.isArray(seats) || typeof script !== 'function') {
      const expected = `a list of seats and a generator function, as in ${call}([0, 1], function* (seat) { ... })`;
      throw this.broken(`${call} takes ${expected}; got ${show(seats)} and ${show(script)}`);
    }
    for (const seat of seats) this.checkSeat(call, seat);
    return this.suspendOn(call, new Fork(call, [...(seats as number[])], script));
  }

  /** Throws unless a seat that a rule passed to `call` exists. */
  checkSeat(call: string, seat: unknown): void {
    const { seats } = this.layout;
    if (isSeat(seat, seats)) return;
    const mend = `Use a seat from 0 to ${seats - 1}, or raise the game's seats`;
    throw this.broken(`${call} was given seat ${show(seat)}, which does not exist. ${mend}`);
  }

  private suspendOn(call: string, request: Question | Fork): Steps {
    this.latestCall = call;
    if (++this.forgotten > MAX_FORGOTTEN) throw this.missingYield();
    return this.yieldRequest(request);
  }

  /** A generator's body runs only once `yield*` takes it, which is how a missing `yield*` is noticed. */
  private *yieldRequest(request: Question | Fork): Steps {
    this.forgotten--;
    if (request instanceof Question && this.questions[request.seat]) {
      const mend = 'A seat answers one question at a time, so ask it the second after it has answered the first';
      throw this.broken(`seat ${request.seat} was asked twice at once, inside all or race. ${mend}`);
    }
    return yield request;
  }

  /** Runs a task, and then each task that was waiting for it to end, until one has to wait. */
  private resume(first: Task, firstValue: unknown): void {
    let task: Task | undefined = first;
    let value = firstValue;
    while (task) {
      task.waitsOn = undefined;
      const { done, value: request } = this.advance(task, value);
      if (done) {
        const fork: Fork | undefined = task.parent;
        if (!fork) [this.hasEnded, this.returned] = [true, request];
        task = fork && this.finishChild(fork, task.position, request);
        value = fork?.result;
      } else if (request instanceof Question) {
        this.onAsk(request, task.parent !== undefined);
        request.task = task;
        task.waitsOn = this.questions[request.seat] = request;
        return;
      } else {
        const fork = request as Fork;
        this.startChildren(fork);
        if (fork.unfinished > 0) {
          fork.task = task;
          task.waitsOn = fork;
          return;
        }
        value = fork.result;
      }
    }
  }

  /** Runs a task to its next `yield*` or its end, and reports a `yield*` that is missing on the way. */
  private advance({ steps }: Task, value: unknown): IteratorResult<unknown, unknown> {
    let next: IteratorResult<unknown, unknown>;
    try {
      next = steps.next(value);
    } catch (cause) {
      // A rule that goes on without its answer usually trips over something else first.
      throw this.forgotten > 0 ? this.missingYield() : cause;
    }
    if (!next.done && !(next.value instanceof Question || next.value instanceof Fork)) {
      const mend = 'Write yield*, with the star, before ask, all, race and any script of your own';
      throw this.broken(`the script used yield where it needs yield*. ${mend}`);
    }
    if (this.forgotten > 0) throw this.missingYield();
    return next;
  }

  private startChildren(fork: Fork): void {
    for (let position = 0; position < fork.seats.length && fork.unfinished > 0; position++) {
      const child = this.createTask(
        `the function given to ${fork.call}`,
        fork.script(fork.seats[position]!),
        fork,
        position,
      );
      fork.children.push(child);
      this.resume(child, undefined);
    }
  }

  /** Records what a child returned. If that ends its fork, returns the task that was waiting for the fork. */
  private finishChild(fork: Fork, position: number, value: unknown): Task | undefined {
    fork.unfinished--;
    if (fork.call === 'all') {
      (fork.result as unknown[])[position] = value;
    } else if (value !== null && value !== undefined) {
      fork.result = { seat: fork.seats[position], value };
      fork.unfinished = 0;
      for (const child of fork.children) this.cancel(child);
    }
    return fork.unfinished === 0 ? fork.task : undefined;
  }

  /** Withdraws the questions of a task and its children, and lets their `finally` blocks run. */
  private cancel(task: Task): void {
    const { waitsOn } = task;
    task.waitsOn = undefined;
    if (waitsOn instanceof Question) this.questions[waitsOn.seat] = undefined;
    else for (const child of waitsOn?.children ?? []) this.cancel(child);
    if (!task.steps.return(undefined).done)
      throw this.broken('a finally block asked a question after its script was withdrawn. Ask it after the race');
  }

  private createTask(rule: string, steps: unknown, parent: Fork | undefined, position: number): Task {
    const { next, [Symbol.iterator]: iterate } = Object(steps) as Partial<Steps>;
    if (next && iterate) return { steps: steps as Steps, parent, position, waitsOn: undefined };
    throw this.broken(`${rule} must be a generator, written function* and not async`);
  }

  private missingYield(): RollstepError {
    const call = this.latestCall;
    return this.broken(`${call} was called without yield*, so nothing waits for it. Write yield* ${call}(...)`);
  }

  private broken(problem: string): RollstepError {
    return brokenRule(this.layout, problem);
  }
}
