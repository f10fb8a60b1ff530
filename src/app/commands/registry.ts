import { DATASET_COMMANDS } from '../dataset/dataset-commands.ts';
import { DELIVER_COMMANDS } from '../deliver/deliver-commands.ts';
import { EDIT_COMMANDS } from '../edit/edit-commands.ts';
import { SELECTION_COMMANDS } from '../edit/selection-commands.ts';
import { SURVEY_COMMANDS } from '../edit/survey-commands.ts';
import { TOOL_COMMANDS, TOOL_OPTION_COMMANDS } from '../edit/tool-commands.ts';
import { LAYER_COMMANDS } from '../layers/layer-commands.ts';
import { VIEW_COMMANDS } from '../map/view-commands.ts';
import { MODEL_COMMANDS } from '../models/model-commands.ts';
import { OPEN_COMMANDS } from '../open/open-commands.ts';
import { PROJECT_COMMANDS } from '../project/project-commands.ts';
import { GRID_COMMANDS } from '../review/grid/grid-commands.ts';
import { REVIEW_COMMANDS } from '../review/review-commands.ts';
import { SHADOW_COMMANDS } from '../shadows/shadow-commands.ts';
import type { Command } from './command.ts';

/** Every command. Each feature declares its own, and adds one line here. */
export const COMMANDS: readonly Command[] = [
  TOOL_COMMANDS,
  TOOL_OPTION_COMMANDS,
  SELECTION_COMMANDS,
  EDIT_COMMANDS,
  SURVEY_COMMANDS,
  GRID_COMMANDS,
  REVIEW_COMMANDS,
  MODEL_COMMANDS,
  LAYER_COMMANDS,
  SHADOW_COMMANDS,
  VIEW_COMMANDS,
  OPEN_COMMANDS,
  PROJECT_COMMANDS,
  DATASET_COMMANDS,
  DELIVER_COMMANDS,
].flatMap((commands) => Object.values<Command>(commands));
