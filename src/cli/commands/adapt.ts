import type { Command } from 'commander';
import { RooftraceError } from '../../i18n/error.ts';
import { DEFAULT_MODEL } from '../../network/shipped.ts';
import { adaptModel } from '../../operations/adapt.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { createTrustAllOption, IMAGE_HELP } from '../common-options.ts';
import { resolveImageRef } from '../image.ts';
import { type LabelFlags, loadTrustedLabels } from '../labels.ts';
import { addGeoreferenceOptions } from '../option-groups.ts';
import { createNumberParser } from '../options.ts';
import { guardOutput } from '../output/guard.ts';
import { createTerminalJob, writeStderr, writeStdout } from '../terminal.ts';
import { startTrainingBackend, type TrainingDevice } from '../training/backend.ts';
import { createTrainingDeviceOption } from '../training/options.ts';
import { addVectorInputOptions } from '../vector-options.ts';

interface Options extends GeoreferenceOverride, LabelFlags {
  readonly labels: string;
  readonly area?: string;
  readonly output: string;
  readonly model: string;
  readonly steps?: number;
  readonly device: TrainingDevice;
}

export function defineCommand(command: Command): void {
  command
    .argument('<image>', IMAGE_HELP)
    .requiredOption('--labels <vector>', 'every building on that ground, or a project file')
    .requiredOption('-o, --output <model>', 'the .safetensors file to write, if it is clearly better')
    .option('--area <vector>', 'the labelled ground; by default the whole image, or a project’s reviewed ground')
    .option('--model <name|path>', 'the model to start from', DEFAULT_MODEL)
    .option('--steps <n>', 'optimiser steps', createNumberParser(1, 1e6, 1))
    .addOption(createTrustAllOption())
    .addOption(createTrainingDeviceOption())
    .action(run);
  addGeoreferenceOptions(command);
  addVectorInputOptions(command);
}

async function run(path: string, options: Options): Promise<void> {
  const { output, model, steps } = options;
  const modelFile = await guardOutput(output, { inputs: [path, options.labels, options.area, model] });
  const ref = await resolveImageRef(path, options);
  const labels = await loadTrustedLabels(options.labels, options.area, await openOrthophoto(ref), options);
  const backend = await startTrainingBackend(options.device);
  writeStderr(`Learning on ${backend.name}`);
  const { file, before, after } = await adaptModel(
    { ref, labels, modelFiles: [model], device: 'auto', steps },
    { ...createTerminalJob('steps'), backend },
  );
  const [iouBefore, iouAfter] = [before, after].map(({ pixels }) => pixels.iou.toFixed(3));
  if (!file) throw new RooftraceError('training.notImproved', { iouBefore, iouAfter, modelName: model });
  await modelFile.writeFile(file);
  writeStdout(`Building IoU on the hold-out area went from ${iouBefore} to ${iouAfter}. Wrote ${output}`);
}
