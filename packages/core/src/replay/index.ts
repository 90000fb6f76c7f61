export { LOG_LIMITS } from './json-lines.js';
export type { LogError } from './log-error.js';
export { type Match, type MatchError, type MatchResult, play, startMatch, stateAt, undo } from './match.js';
export { type Replayed, type ReplayOptions, replay } from './replay.js';
export { type ReplayActionsOptions, replayActions } from './replay-actions.js';
export { type Moment, timeline } from './timeline.js';
export { type Verified, verify } from './verify.js';
export { type WriteLogOptions, writeLog } from './write-log.js';
