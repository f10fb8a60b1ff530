import { rm } from 'node:fs/promises';
import type { Command } from 'commander';
import { RooftraceError } from '../../i18n/error.ts';
import { RECIPES, type Recipe } from '../../learning/recipes.ts';
import type { TrainingReport } from '../../learning/train.ts';
import { NETWORKS } from '../../network/architecture.ts';
import { ENCODERS } from '../../network/encoders/index.ts';
import { encodeModel } from '../../network/model-file.ts';
import { trainModel } from '../../operations/train.ts';
import { DATA_HELP } from '../common-options.ts';
import { computeInputDigest } from '../input-digest.ts';
import { guardOutput } from '../output/guard.ts';
import { createTerminalJob, writeStderr, writeStdout } from '../terminal.ts';
import { startTrainingBackend } from '../training/backend.ts';
import { loadCheckpoint, saveCheckpoint } from '../training/checkpoint.ts';
import { loadTrainingData } from '../training/datasets.ts';
import { addTrainingOptions, listTrainingInputs, type TrainingFlags } from '../training/options.ts';
import { loadPretrained } from '../training/pretrained.ts';
import { listDataInputs } from '../training/sources.ts';
import { loadTeacher } from '../training/teacher.ts';
import { addLayerOptions } from '../vector-options.ts';

interface Options extends TrainingFlags {
  readonly output: string;
}

export function defineCommand(command: Command): void {
  addTrainingOptions(
    command.argument('<data...>', DATA_HELP).requiredOption('-o, --output <model>', 'the .safetensors file to write'),
  ).action(run);
  addLayerOptions(command);
}

async function run(data: string[], options: Options): Promise<void> {
  const { output, val = [], unlabelled = [], teacher, pretrained, device, shadows, labelShare, ...rest } = options;
  const { recipe: recipeName, network, ...remaining } = rest;
  const { trustAll, layer, inputEncoding, classField, inputClasses, ...overrides } = remaining;
  const dataFlags = { shadows, labelShare, trustAll, layer, inputEncoding, classField, inputClasses };
  const recipe: Recipe = {
    ...RECIPES[recipeName],
    ...(network && NETWORKS[network]),
    ...(unlabelled.length > 0 && !teacher && { contrast: 'progressive' }),
    ...(pretrained === 'none' && { encoderRate: 1, freeze: 0 }),
    ...overrides,
  };
  if (overrides.patience && val.length === 0)
    throw new RooftraceError('training.flagRequired', { flag: '--patience', requiredFlag: '--val' });
  if (teacher && unlabelled.length === 0)
    throw new RooftraceError('training.flagRequired', { flag: '--teacher', requiredFlag: '--unlabelled' });
  const inputs = [...(await listDataInputs(data)), ...(await listTrainingInputs(options))];
  const modelFile = await guardOutput(output, { inputs });
  const checkpointPath = `${output}.checkpoint`;
  const runKey = JSON.stringify({ inputs: await computeInputDigest(inputs), recipe, ...dataFlags });
  const resumeFrom = await loadCheckpoint(checkpointPath, runKey);
  const training = {
    recipe,
    resumeFrom,
    ...(await loadTrainingData(data, recipe.classes, options)),
    teacher: teacher ? await loadTeacher(teacher) : undefined,
    pretrained: await loadPretrained(resumeFrom ? 'none' : (pretrained ?? ENCODERS[recipe.encoder].pretrained)),
    async onReport(report: TrainingReport) {
      await saveCheckpoint(checkpointPath, runKey, report.checkpoint);
      writeStderr(formatReport(report));
    },
  };
  const { name, runExclusive } = await startTrainingBackend(device);
  writeStderr(`Training on ${name}${resumeFrom ? `, from step ${resumeFrom.step}` : ''}`);
  const model = await trainModel({ ...training, runExclusive }, createTerminalJob('steps'));
  await modelFile.writeFile(encodeModel(model));
  await rm(checkpointPath, { force: true });
  writeStdout(`Wrote ${output}`);
}

function formatReport({ checkpoint, loss, validation }: TrainingReport): string {
  const line = `Step ${checkpoint.step}: loss ${loss.toFixed(4)}`;
  if (!validation) return line;
  const datasetIous = validation.ious.map((iou) => iou.toFixed(3)).join(', ');
  return `${line}, building IoU ${validation.meanIou.toFixed(3)} (${datasetIous}) at threshold ${validation.threshold}`;
}
