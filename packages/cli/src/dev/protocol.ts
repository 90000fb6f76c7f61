// What the page of `rollstep dev` and its server say to each other. This file holds types only.
//
// - `GET /events` is a stream of server-sent events. The data of each is a `Push`, as JSON, and the stream opens with
//   the latest push of each type.
// - `POST /command` takes a `Command` as JSON and answers with a `Reply`. What a command changes arrives as pushes.
// - `GET /rows?from=0&count=100` answers with `Row[]`, at most 500 rows of the current branch.
// - `GET /log` answers with the log of the current branch, or with status 409 and a `Reply` that says why it cannot.
// - `POST /log` takes the bytes of a log file, opens it as a new branch, and answers with a `Reply`.

export type Command =
  /** Plays an action at the current step. Where the branch went on differently, this starts a new branch. */
  | { readonly type: 'play'; readonly seat: number; readonly action: unknown }
  /** Plays an action that was typed: as JSON, by its name, or in the words that the game's `text.read` takes. */
  | { readonly type: 'type'; readonly seat: number; readonly text: string }
  /** Moves to a step of a branch, which is the current branch by default. */
  | { readonly type: 'go'; readonly step: number; readonly branch?: number }
  /** Plays the current step again on a new branch, with its draw number `draw` (from 0) giving `value`. */
  | { readonly type: 'redraw'; readonly draw: number; readonly value: DrawValue }
  /** Chooses what the first draws of the next step give. A `null` leaves a draw to the dice. */
  | { readonly type: 'force'; readonly draws: readonly (DrawValue | null)[] }
  /** Starts a new game on a new branch. The seed is random by default. */
  | { readonly type: 'new'; readonly seed?: string }
  /**
   * Lets bots play. `bots[seat]` is one of `Snapshot.bots`, or `null` for a seat that is played by hand. They play one
   * step, or go on until the game ends, no bot may act, `stop` is sent or the limit on steps is reached.
   */
  | { readonly type: 'bots'; readonly bots: readonly (string | null)[]; readonly until: 'step' | 'end' }
  /** Stops the bots and the check. */
  | { readonly type: 'stop' }
  /** Turns the odds on or off. While they are on, they are worked out for each step that is shown. They start off. */
  | { readonly type: 'odds'; readonly isOn: boolean }
  /** Runs `checkGame`. */
  | { readonly type: 'check' }
  /** Opens the game in which the latest check failed, as a new branch. */
  | { readonly type: 'open-failure' };

export type Reply = { readonly ok: true } | { readonly ok: false; readonly problem: Problem };

export type Push =
  | { readonly type: 'snapshot'; readonly snapshot: Snapshot }
  /** The odds are `null` while they are off, and where no seat may act. */
  | { readonly type: 'odds'; readonly odds: Odds | null }
  /** The check is `null` until one is run, and again once the rules have changed. */
  | { readonly type: 'check'; readonly check: Check | null };

/** A refusal, or a fault in the rules. */
export interface Problem {
  readonly message: string;
  /** Where the fault is in the game's source, with the text of that line. */
  readonly place?: { readonly file: string; readonly line: number; readonly source: string };
}

export interface Snapshot {
  readonly game: { readonly id: string; readonly seats: number; readonly hidden: boolean; readonly config: unknown };
  /** The paths of a script's zones, such as `deck` and `hands.2`. */
  readonly zones: readonly string[];
  /** The names of the bots that can play this game. */
  readonly bots: readonly string[];
  readonly branches: readonly BranchSummary[];
  /** The id of the current branch. */
  readonly branch: number;
  /** The current branch's last step. Its rows are numbered from 0, the setup, to this. */
  readonly length: number;
  /** The last step that plays under today's rules. Later steps are kept, but cannot be shown. */
  readonly playable: number;
  /** Changes whenever rows that were fetched earlier may be out of date. Steps that are only added do not change it. */
  readonly revision: number;
  /** The current step. It is `null` only if the setup itself fails. */
  readonly position: Position | null;
  /** What the `force` command chose for the next step. */
  readonly forced: readonly (DrawValue | null)[];
  readonly areBotsPlaying: boolean;
  /** How many times the rules have been loaded again. */
  readonly reloads: number;
  /** The first step of this branch that goes differently from when it was played, and how. */
  readonly difference: { readonly step: number; readonly message: string } | null;
  /** Why the rules do not load, why the step after `playable` does not play, or why the bots stopped. */
  readonly problem: Problem | null;
}

export interface BranchSummary {
  readonly id: number;
  /** Says where the branch came from, such as "Seed 7" or "From step 12 of branch 1". */
  readonly name: string;
  readonly length: number;
}

export interface Position {
  readonly step: number;
  readonly state: unknown;
  /** The state one step earlier. At step 0 it is the state itself. */
  readonly before: unknown;
  /** Each seat's view in order, and then the spectator's. */
  readonly views: readonly View[];
  /** The seats that have something to play. */
  readonly actors: readonly Actor[];
  /** The draws of the step that led here, which `redraw` can change. */
  readonly draws: readonly OfferedDraw[];
  readonly outcome: { readonly result: string; readonly scores: readonly number[]; readonly words: string } | null;
}

export interface View {
  /** The spectator is `null`. */
  readonly seat: number | null;
  readonly value: unknown;
  readonly before: unknown;
  /** The view in the game's own words. It is empty if the game's `text` has neither `scene` nor `status`. */
  readonly text: readonly string[];
}

export interface Actor {
  readonly seat: number;
  /** The seat's legal actions. The list is empty if it is not this seat's turn. */
  readonly actions: readonly Choice[];
  readonly anytime: readonly Choice[];
}

export interface Choice {
  readonly action: unknown;
  readonly name: string;
}

/** A number, a boolean for `chance`, an index for `weighted`, `pick` and `take`, or a list of faces or indices. */
export type DrawValue = number | boolean | readonly number[];

export interface RowDraw {
  readonly label: string;
  readonly value: DrawValue;
  readonly isForced: boolean;
}

export interface OfferedDraw extends RowDraw {
  /** The call of the dice, such as `int(1, 6)`. */
  readonly call: string;
  /** Every value that the draw can give, or `null` if there are more than 200, so that one must be typed. */
  readonly options: readonly { readonly value: DrawValue; readonly chance: number }[] | null;
}

/** One step of the timeline. Step 0 is the setup, whose seat and action are `null`. */
export interface Row {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly name: string;
  readonly draws: readonly RowDraw[];
  readonly events: readonly string[];
  /** False for a step that is kept, but does not play under today's rules. It shows no draws or events. */
  readonly plays: boolean;
}

/** The odds of the current step's actions, for the lowest seat that may act. An estimate may be followed by exact odds. */
export type Odds =
  | { readonly status: 'working' }
  | { readonly status: 'failed'; readonly problem: Problem }
  | {
      readonly status: 'ready';
      readonly seat: number;
      readonly exact: boolean;
      /** Says what the figures are, how they were found, and whose knowledge they use. */
      readonly caption: string;
      /** The best action comes first. `words` is the score as it should be shown, such as "about 41%". */
      readonly actions: readonly (Choice & { readonly score: number; readonly words: string })[];
      readonly warnings: readonly string[];
    };

export type Check =
  | { readonly status: 'running' }
  | { readonly status: 'passed'; readonly report: string }
  | { readonly status: 'failed'; readonly problem: Problem; readonly canOpen: boolean };
