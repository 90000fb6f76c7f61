// The worker that trains a model, for `rollstep train` and for the policy `train` in `simulate` and `compare`.
import { restoreConfig } from 'rollstep/internal';
import { loadGame } from '../input/game-module.js';
import { type TrainingPlan, trainModel } from '../input/model.js';
import type { Run } from '../input/run.js';
import { serve } from './launcher.js';

export interface TrainingTask extends TrainingPlan, Pick<Run, 'name' | 'stored'> {}

export default serve(async ({ name, stored, ...plan }: TrainingTask, { isInterrupted }) =>
  trainModel(restoreConfig((await loadGame(name)).game, stored), plan, isInterrupted),
);
