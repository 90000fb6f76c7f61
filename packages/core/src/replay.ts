// The entry point `rollstep/replay`: matches with undo and a timeline, and the logs and saves that store them.

export { choose } from './bots/choose.js';
export { type Match, type MatchError, type MatchResult, play, startMatch, stateAt, undo } from './match/match.js';
export { type Moment, timeline, viewTimeline } from './match/timeline.js';
export { LOG_LIMITS } from './storage/json-lines.js';
export { type Loaded, loadMatch } from './storage/load-save.js';
export type { LogError } from './storage/log-error.js';
export { type ReplayActionsOptions, replayActions } from './storage/replay-actions.js';
export { type Replayed, type ReplayOptions, replay } from './storage/replay-log.js';
export { type SaveError, saveMatch } from './storage/save.js';
export { type Verified, verify } from './storage/verify-log.js';
export { type WriteLogOptions, writeLog } from './storage/write-log.js';
