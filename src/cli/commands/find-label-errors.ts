import type { Command } from 'commander';
import { openDataset } from '../../formats/dataset/open.ts';
import { DEFAULT_MODEL } from '../../network/shipped.ts';
import { findLabelErrors } from '../../operations/find-label-errors.ts';
import { MODEL_HELP } from '../common-options.ts';
import { readFileTree } from '../dataset.ts';
import { loadModelArgument, type ModelFlags } from '../model.ts';
import { addDetectionOptions, addExternalModelOptions } from '../option-groups.ts';
import { createNumberParser } from '../options.ts';
import { createTerminalJob, printTable, writeStdout } from '../terminal.ts';

interface Flags extends ModelFlags {
  readonly model: string;
  readonly device: 'auto' | 'cpu';
  readonly pixelSize?: number;
  readonly json?: boolean;
}

export function defineCommand(command: Command): void {
  command
    .argument('<dataset>', 'a VOC, COCO or YOLO dataset, or images and masks directories')
    .option('--model <name|path>', MODEL_HELP, DEFAULT_MODEL)
    .option('--pixel-size <metres>', 'of the tiles, if the dataset does not give it', createNumberParser(0.001, 100))
    .option('--json', 'print every tile and its errors, with their outlines in pixels')
    .action(runCommand);
  addDetectionOptions(command);
  addExternalModelOptions(command);
}

async function runCommand(path: string, flags: Flags): Promise<void> {
  const dataset = await openDataset(path, await readFileTree(path));
  const options = { ...flags, dataset, model: await loadModelArgument(flags.model, flags) };
  const tiles = await findLabelErrors(options, createTerminalJob('tiles'));
  if (flags.json) return writeStdout(JSON.stringify(tiles));
  const kinds = ['missing', 'false', 'shifted'];
  const rows = tiles
    .filter(({ errors }) => errors.length > 0)
    .map(({ tileId, score, errors }) => [
      tileId,
      score.toFixed(2),
      ...kinds.map((kind) => String(errors.filter((error) => error.kind === kind).length)),
    ]);
  printTable([['tile', 'score', ...kinds], ...rows]);
}
