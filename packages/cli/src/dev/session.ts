// The inspector's session: its branches, its current step, and the commands that change them. It holds plain data and
// runs none of the game's code, so nothing that a rule does can lose a game.
import { randomInt } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { unwatchFile, watchFile } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readSeed } from 'rollstep';
import { UsageError } from '../failure.js';
import { rngOf } from '../input/values.js';
import { count } from '../output/figures.js';
import { addBranch, type Branch, branchAfter, branchWith } from './branches.js';
import type { Move, Start } from './frames.js';
import type { Standing } from './line.js';
import { problemOf } from './problem.js';
import type { Command, Position, Problem, Push, Row } from './protocol.js';
import { JobThread, RulesThread } from './rules-thread.js';
import type { Source } from './rules-worker.js';

/** The bots stop after this many steps of one run, since a game may never end. */
const MAX_BOT_STEPS = 10_000;
const POLL_MS = 200;

export class Session extends EventEmitter<{ push: [Push] }> {
  /** The latest push of each type, with which a page that connects is brought up to date. */
  readonly latest = new Map<Push['type'], Push>();
  private readonly source: Source;
  private rules: RulesThread;
  private readonly jobs: Record<'bots' | 'odds' | 'check', JobThread>;
  private readonly watched = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;
  private isReloadDue = false;

  private readonly branches: Branch[] = [];
  private branch!: Branch;
  /** The step that the user chose. An earlier one is shown while the rules do not reach it. */
  private step = 0;
  private standing!: Standing;
  private position: Position | null = null;
  private forced: Move['forced'] = [];
  private revision = 0;
  private reloads = 0;
  private wantsOdds = false;
  /** Names the position whose odds were last asked for. It is empty if none are wanted. */
  private oddsKey: string | undefined;
  private failure: { start: Start; moves: Move[] } | undefined;
  private loadProblem: Problem | undefined;
  private botProblem: Problem | undefined;
  /** The moves that ended a thread. They are not played again until the rules change. */
  private readonly fatal = new Map<Move, Problem>();

  constructor(source: Source) {
    super();
    this.setMaxListeners(0);
    this.source = source;
    this.rules = new RulesThread(source);
    this.jobs = { bots: new JobThread(source), odds: new JobThread(source), check: new JobThread(source) };
  }

  /** Loads the rules, starts the first game, and returns the game's id. */
  async start(): Promise<string> {
    const { files, problem } = await this.rules.loaded;
    if (problem)
      throw new UsageError(
        `${problem.message}${problem.place ? ` (${problem.place.file}:${problem.place.line})` : ''}`,
      );
    this.watch(files);
    this.push({ type: 'check', check: null });
    this.newGame(this.source.flags.seed);
    await this.inTurn(() => this.show());
    return this.standing.game.id;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const file of this.watched) unwatchFile(file);
    await Promise.all([this.rules, ...Object.values(this.jobs)].map((thread) => thread.close()));
  }

  /** Carries out a command, or throws the reason for refusing it. */
  command(command: Command): Promise<void> {
    return this.inTurn(async () => {
      await this.carryOut(command);
      await this.show();
    });
  }

  openLog(text: string): Promise<void> {
    return this.inTurn(async () => {
      const { start, moves } = await this.rules.call('movesOfLog', text);
      this.goTo(addBranch(this.branches, 'A log', start, moves), moves.length - 1);
      await this.show();
    });
  }

  log(): Promise<string> {
    return this.inTurn(() => {
      const { playable } = this.standing;
      if (playable === this.branch.moves.length - 1) return this.rules.call('log');
      throw new Error(`This branch cannot be saved, because step ${playable + 1} does not play under these rules.`);
    });
  }

  rows(from: number, length: number): Promise<Row[]> {
    return this.inTurn(async () => {
      const rows = await this.rules.call('rows', from, length);
      const kept = ({ seat, action }: Move, step: number): Row => {
        const name = step === 0 ? 'Setup' : JSON.stringify(action);
        return { step, seat, action, name, draws: [], events: [], plays: false };
      };
      return this.branch.moves.slice(from, from + length).map((move, at) => rows[at] ?? kept(move, from + at));
    });
  }

  /** Runs `work` once all earlier work is done. If a rule ended the thread meanwhile, another takes its place. */
  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(async () => {
      if (this.rules.hasEnded) await this.follow();
      return work();
    });
    this.queue = done.catch(() => {});
    return done;
  }

  private get shownStep(): number {
    return Math.min(this.step, this.standing.playable);
  }

  private async carryOut(command: Command): Promise<void> {
    switch (command.type) {
      case 'play':
        return this.play(command.seat, command.action);
      case 'type':
        return this.play(
          command.seat,
          await this.rules.call('read', this.requirePosition().step, command.seat, command.text),
        );
      case 'go': {
        const branch = this.branches.find(({ id }) => id === (command.branch ?? this.branch.id));
        if (!branch) throw new Error(`There is no branch ${command.branch}.`);
        if (command.step >= branch.moves.length)
          throw new Error(`Branch ${branch.id} ends at step ${branch.moves.length - 1}.`);
        return this.goTo(branch, command.step);
      }
      case 'redraw': {
        const { step, draws } = this.requirePosition();
        if (command.draw >= draws.length) throw new Error(`Step ${step} has ${count(draws.length, 'draw')}.`);
        const move = this.branch.moves[step]!;
        const forced = [...Array.from({ length: command.draw }, (_, at) => move.forced[at] ?? null), command.value];
        return this.playAs(step, { ...move, forced });
      }
      case 'force':
        this.forced = command.draws;
        return;
      case 'new':
        return this.newGame(command.seed?.trim() ? readSeed(command.seed) : undefined);
      case 'bots':
        return this.startBots(command.bots, command.until === 'step' ? 1 : MAX_BOT_STEPS);
      case 'stop':
        if (this.jobs.check.isRunning) this.push({ type: 'check', check: null });
        this.jobs.check.cancel();
        return this.jobs.bots.cancel();
      case 'odds':
        this.wantsOdds = command.isOn;
        return;
      case 'check':
        return this.startCheck();
      case 'open-failure': {
        if (!this.failure) throw new Error('No check has failed under these rules.');
        const { start, moves } = this.failure;
        return this.goTo(branchWith(this.branches, 'The failed check', start, moves), moves.length - 1);
      }
    }
  }

  private requirePosition(): Position {
    if (this.position) return this.position;
    throw new Error('There is no state to play from until the rules are mended.');
  }

  private newGame(seed: bigint | string = BigInt(randomInt(1e9))): void {
    const start = { rng: rngOf({ ...this.source.flags, seed }, seed) };
    this.goTo(branchWith(this.branches, `Seed ${seed}`, start, [{ seat: null, action: null, forced: [] }]), 0);
  }

  /** Moves to a step at the user's wish, which stops the bots. */
  private goTo(branch: Branch, step: number): void {
    this.jobs.bots.cancel();
    this.moveTo(branch, step);
  }

  private moveTo(branch: Branch, step: number): void {
    if (branch !== this.branch) this.revision++;
    [this.branch, this.step, this.forced, this.botProblem] = [branch, step, [], undefined];
  }

  private play(seat: number, action: unknown): Promise<void> {
    return this.playAs(this.requirePosition().step + 1, { seat, action, forced: this.forced });
  }

  private async playAs(step: number, move: Move): Promise<void> {
    const played = await this.rules.call('attempt', step, move);
    this.jobs.bots.cancel();
    this.record(step, [played]);
  }

  /** Records moves from step number `step` on. Playing on from a changed game accepts it, so it no longer differs. */
  private record(step: number, moves: readonly Move[]): void {
    const branch = branchAfter(this.branches, this.branch, step, moves);
    const { difference } = this.standing;
    if (difference && branch.moves.at(-1) === moves.at(-1))
      branch.moves = branch.moves.map((move, at) =>
        at < difference.step ? move : { seat: move.seat, action: move.action, forced: move.forced },
      );
    this.moveTo(branch, step + moves.length - 1);
  }

  /** Brings the rules' thread up to the current branch, and replaces that thread if a rule has ended it. */
  private async follow(): Promise<void> {
    if (this.isClosed) throw new Error('The inspector is shutting down.');
    if (this.rules.hasEnded) this.rules = new RulesThread(this.source);
    const { start, moves } = this.branch;
    const end = moves.findIndex((move) => this.fatal.has(move));
    try {
      this.standing = await this.rules.follow(start, end < 0 ? moves : moves.slice(0, end));
    } catch (thrown) {
      const move = this.rules.hasEnded ? moves[this.rules.lastStep] : undefined;
      if (!move || this.fatal.has(move)) throw thrown;
      this.fatal.set(move, problemOf(thrown));
      return this.follow();
    }
    for (const [step, entry] of this.standing.entries) moves[step]!.entry = entry;
    if (end >= 0) this.standing = { ...this.standing, problem: this.fatal.get(moves[end]!)! };
  }

  /** Sends the page the current step. */
  private async show(): Promise<void> {
    let fault: Problem | undefined;
    this.position = null;
    try {
      await this.follow();
      if (this.shownStep >= 0) this.position = await this.rules.call('position', this.shownStep);
    } catch (thrown) {
      if (!this.standing) throw thrown;
      fault = problemOf(thrown);
    }
    const { game, zones, bots, playable, difference, problem } = this.standing;
    const snapshot = {
      game,
      zones,
      bots,
      branches: this.branches.map(({ id, name, moves }) => ({ id, name, length: moves.length - 1 })),
      branch: this.branch.id,
      length: this.branch.moves.length - 1,
      playable,
      revision: this.revision,
      position: this.position,
      forced: this.forced,
      areBotsPlaying: this.jobs.bots.isRunning,
      reloads: this.reloads,
      difference,
      problem: this.loadProblem ?? fault ?? problem ?? this.botProblem ?? null,
    };
    this.updateOdds();
    this.push({ type: 'snapshot', snapshot });
  }

  private push(push: Push): void {
    this.latest.set(push.type, push);
    this.emit('push', push);
  }

  private startBots(bots: readonly (string | null)[], most: number): void {
    const { actors } = this.requirePosition();
    // Any other name would be taken for the path of a module, and a request must never choose what code is loaded.
    const unknown = bots.find((name) => name !== null && !this.standing.bots.includes(name));
    if (unknown !== undefined)
      throw new Error(`There is no bot "${unknown}". Name one of ${this.standing.bots.join(', ')}.`);
    if (!actors.some(({ seat, actions }) => bots[seat] && actions.length > 0))
      throw new Error('No seat with a bot may act.');
    this.jobs.bots.run(
      async (thread, isCurrent) => {
        for (let left = most; left > 0; ) {
          const step = this.shownStep + 1;
          await thread.follow(this.branch.start, this.branch.moves.slice(0, step));
          const moves = isCurrent() ? await thread.call('botMoves', bots, left, this.forced) : [];
          if (moves.length === 0) return;
          await this.inTurn(async () => {
            if (!isCurrent()) return;
            this.record(step, moves);
            await this.show();
          });
          if (!isCurrent() || this.standing.problem || !this.position || this.position.outcome) return;
          left -= moves.length;
        }
        if (most > 1) throw new Error(`The bots stopped after ${count(most, 'step')}. Start them again to go on.`);
      },
      (problem) => {
        this.botProblem = problem;
        this.inTurn(() => this.show()).catch(() => {});
      },
    );
  }

  private updateOdds(): void {
    const { position, branch, jobs } = this;
    const isWanted = this.wantsOdds && position && !position.outcome && !jobs.bots.isRunning && !this.isClosed;
    const key = isWanted ? `${this.revision} ${position.step}` : '';
    if (key === this.oddsKey) return;
    this.oddsKey = key;
    jobs.odds.cancel();
    this.push({ type: 'odds', odds: isWanted ? { status: 'working' } : null });
    if (!isWanted) return;
    jobs.odds.run(
      async (thread, isCurrent) => {
        for (const method of ['estimated', 'solved'] as const) {
          const odds = await thread.call('odds', branch.start, position.state, method);
          if (!isCurrent()) return;
          if (odds) this.push({ type: 'odds', odds });
        }
      },
      (problem) => problem && this.push({ type: 'odds', odds: { status: 'failed', problem } }),
    );
  }

  private startCheck(): void {
    const { rng, stored } = this.branch.start;
    const start = { rng, ...(stored && { stored }) };
    this.failure = undefined;
    this.push({ type: 'check', check: { status: 'running' } });
    this.jobs.check.run(
      async (thread, isCurrent) => {
        const { check, moves } = await thread.call('check', start);
        if (!isCurrent()) return;
        this.failure = moves && { start, moves };
        this.push({ type: 'check', check });
      },
      (problem) => problem && this.push({ type: 'check', check: { status: 'failed', problem, canOpen: false } }),
    );
  }

  /** Polls files by their paths, which also notices an editor that saves by renaming another file over one. */
  private watch(files: readonly string[]): void {
    for (const file of files) {
      if (this.watched.has(file) || this.isClosed) continue;
      this.watched.add(file);
      watchFile(file, { interval: POLL_MS }, (now) => {
        // A folder is watched for the sake of an import that is still missing.
        if (this.isReloadDue || (now.isDirectory() && !this.loadProblem)) return;
        this.isReloadDue = true;
        this.queue = this.queue.then(() => this.reload());
      });
    }
  }

  /** Loads the rules on a new thread. If they do not load, the old ones stay in use. */
  private async reload(): Promise<void> {
    this.isReloadDue = false;
    if (this.isClosed) return;
    const thread = new RulesThread(this.source);
    const { files, problem } = await thread.loaded;
    this.watch([...files, ...(problem?.place ? [resolve(problem.place.file)] : [])]);
    this.loadProblem = problem;
    if (problem) this.watch(files.map((file) => dirname(file)));
    if (problem || this.isClosed) {
      void thread.close();
    } else {
      for (const old of [this.rules, ...Object.values(this.jobs)]) void old.close();
      [this.rules, this.failure, this.botProblem] = [thread, undefined, undefined];
      this.fatal.clear();
      this.reloads++;
      this.revision++;
      this.push({ type: 'check', check: null });
    }
    await this.show();
  }
}
