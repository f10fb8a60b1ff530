import { existsSync, globSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { version } from '../../../package.json';
import { RooftraceError } from '../../i18n/error.ts';
import { DEFAULT_MODEL } from '../../network/shipped.ts';
import { getFileName } from '../../platform/files.ts';
import { writeUnlessCurrent } from '../batch-record.ts';
import { createShadowsOption, IMAGE_HELP, MODEL_HELP } from '../common-options.ts';
import { configureHeapForRasters } from '../heap.ts';
import { computeInputDigest } from '../input-digest.ts';
import { loadModelArgument } from '../model.ts';
import {
  addDetectionOptions,
  addExternalModelOptions,
  addGeoreferenceOptions,
  addVectorOutputOptions,
} from '../option-groups.ts';
import { createChoiceOption } from '../options.ts';
import { createInputCheck } from '../output/input-conflicts.ts';
import { createWriteError } from '../output/transaction.ts';
import { printTable, writeError, writeStderr } from '../terminal.ts';
import { DETECTION_HEAP_MEGABYTES, type SegmentFlags, segmentImage } from './segment.ts';

interface BatchFlags extends SegmentFlags {
  readonly format: string;
  readonly model: string;
}

const OUTPUT_EXTENSIONS = ['gpkg', 'geojson', 'shp', 'zip', 'kml', 'dxf', 'xlsx', 'csv', 'tif', 'html'];

export function defineCommand(command: Command): void {
  command
    .argument('<image...>', IMAGE_HELP)
    .requiredOption('-o, --output <directory>', 'gets one file for each image, named after the image')
    .addOption(createChoiceOption('--format <extension>', 'of the output files', OUTPUT_EXTENSIONS).default('gpkg'))
    .option('--model <name|path>', MODEL_HELP, DEFAULT_MODEL)
    .addOption(createShadowsOption())
    .action(runBatch);
  addDetectionOptions(command);
  addGeoreferenceOptions(command);
  addVectorOutputOptions(command);
  addExternalModelOptions(command);
}

async function runBatch(paths: string[], flags: BatchFlags): Promise<void> {
  configureHeapForRasters(DETECTION_HEAP_MEGABYTES);
  const items = await planOutputs([...new Set(paths)], flags);
  const model = await loadModelArgument(flags.model, flags);
  const optionsDigest = await computeOptionsDigest(flags);
  await mkdir(flags.output, { recursive: true }).catch((cause) => {
    throw createWriteError(flags.output, cause);
  });

  const rows: string[][] = [];
  for (const [index, { input, output }] of items.entries()) {
    const startTime = performance.now();
    try {
      const result = await writeUnlessCurrent(output, optionsDigest + (await computeInputDigest([input])), () => {
        writeStderr(`${input} (${index + 1} of ${items.length})`);
        return segmentImage(input, { ...flags, output }, model);
      });
      const seconds = ((performance.now() - startTime) / 1000).toFixed(1);
      rows.push(result ? [input, 'done', String(result.count), seconds] : [input, 'finished before', '', '']);
    } catch (error) {
      writeError(error);
      rows.push([input, 'failed', '', '']);
      process.exitCode = 1;
    }
  }
  printTable([['Image', 'Outcome', 'Buildings', 'Seconds'], ...rows]);
}

/** Throws if two images would have one output path, or if any output path is an input. */
async function planOutputs(inputs: readonly string[], { output: directory, format }: BatchFlags) {
  const items = inputs.map((input) => {
    const stem = getFileName(existsSync(input) ? resolve(input) : input).replace(/\.(g?tiff?|jpe?g|png)$/i, '');
    return { input, output: join(directory, `${stem}.${format}`) };
  });
  const checkNotInput = await createInputCheck(inputs);
  for (const group of Map.groupBy(items, ({ output }) => output.toLowerCase()).values()) {
    const path = group[0].output;
    if (group.length > 1)
      throw new RooftraceError('batch.nameConflict', { path, inputs: group.map(({ input }) => input) });
    await checkNotInput(path);
  }
  return items;
}

/** The version stands for the code and the shipped models. */
async function computeOptionsDigest({ output: _, model, ...flags }: BatchFlags): Promise<string> {
  const weightPaths = model.endsWith('.json') ? globSync(join(dirname(model), '*.bin')) : [];
  return computeInputDigest([JSON.stringify([version, Object.entries(flags).sort()]), model, ...weightPaths]);
}
