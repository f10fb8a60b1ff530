import type { Command } from 'commander';
import type { DatasetFormat } from '../../formats/dataset/dataset.ts';
import { detectLayout } from '../../formats/dataset/layout.ts';
import { readTilingOptions } from '../../formats/dataset/manifest.ts';
import { openDataset } from '../../formats/dataset/open.ts';
import { TILING_DEFAULTS, type TileSource, type TilingOptions } from '../../formats/dataset/tiling/options.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { formatEnglishCount } from '../../i18n/numbers.ts';
import { exportDataset } from '../../operations/export-dataset.ts';
import { exportTiles } from '../../operations/export-tiles.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { createShadowsOption, createTrustAllOption, IMAGE_HELP } from '../common-options.ts';
import { prepareDatasetOutput, readFileTree } from '../dataset.ts';
import { configureHeapForRasters } from '../heap.ts';
import { resolveImageRef } from '../image.ts';
import { type LabelFlags, loadTrustedLabels } from '../labels.ts';
import { addGeoreferenceOptions } from '../option-groups.ts';
import { collectRepeatedValues, createNumberParser } from '../options.ts';
import { createTerminalJob, writeStdout, writeWarnings } from '../terminal.ts';
import { addVectorInputOptions } from '../vector-options.ts';

interface Flags extends GeoreferenceOverride, LabelFlags {
  readonly labels?: string[];
  readonly area?: string[];
  readonly output: string;
  readonly like?: string;
  readonly shadows: 'on' | 'off';
  readonly size: number;
  readonly stride: number;
  readonly metresPerPixel?: number;
  readonly emptyShare: number;
  readonly augment?: boolean;
  readonly homesteads?: boolean;
  readonly voc2007?: boolean;
}

/** Defines export-voc, export-coco and export-yolo. */
export function defineCommand(command: Command): void {
  const format = command.name().replace('export-', '') as DatasetFormat;
  const { size, stride, emptyFraction } = TILING_DEFAULTS;
  command
    .argument('<input...>', `with --labels, ${IMAGE_HELP}; without, one dataset (a directory or a zip) to convert`)
    .option('--labels <vector>', 'every building in the image; once for each image', collectRepeatedValues)
    .requiredOption('-o, --output <zip|directory>', 'a .zip file, or a new directory')
    .option('--area <vector>', 'where the labels are complete; other ground is void', collectRepeatedValues)
    .addOption(createTrustAllOption())
    .option('--like <dataset>', 'take the options below from an earlier export, or from its manifest.json')
    .option('--size <pixels>', 'the side of a tile', createNumberParser(32, 4096, 1), size)
    .option('--stride <pixels>', 'the step between tiles', createNumberParser(16, 8192, 1), stride)
    .option('--metres-per-pixel <m>', 'resample to this ground resolution', createNumberParser(0.01, 10))
    .option(
      '--empty-share <fraction>',
      'of the dataset, for tiles without a building',
      createNumberParser(0, 1),
      emptyFraction,
    )
    .option('--augment', 'add the flips and turns of each training tile')
    .option('--homesteads', 'label homesteads as a class')
    .addOption(createShadowsOption('lift the shadows in the tiles'))
    .action((paths: string[], flags: Flags) => {
      const isGiven = (name: keyof Flags) => command.getOptionValueSource(name) === 'cli';
      return (flags.labels ? cutImages : convertDataset)(paths, format, flags, isGiven);
    });
  if (format === 'voc') command.option('--voc2007', 'name the directory VOC2007');
  addGeoreferenceOptions(command);
  addVectorInputOptions(command);
}

type IsGiven = (name: keyof Flags) => boolean;

async function resolveTilingOptions(flags: Flags, isGiven: IsGiven): Promise<TilingOptions> {
  const { like } = flags;
  return {
    ...(like === undefined ? TILING_DEFAULTS : await readTilingOptions(like, await readFileTree(like))),
    ...(isGiven('size') && { size: flags.size }),
    ...(isGiven('stride') && { stride: flags.stride }),
    ...(isGiven('metresPerPixel') && { metresPerPixel: flags.metresPerPixel }),
    ...(isGiven('emptyShare') && { emptyFraction: flags.emptyShare }),
    ...(isGiven('shadows') && { isLifted: flags.shadows === 'on' }),
    ...(flags.augment && { augments: true }),
    ...(flags.homesteads && { hasHomesteads: true }),
    ...(flags.voc2007 && { year: 2007 }),
  };
}

async function cutImages(paths: string[], format: DatasetFormat, flags: Flags, isGiven: IsGiven): Promise<void> {
  const { output, labels = [], area = [] } = flags;
  if (labels.length !== paths.length || ![0, paths.length].includes(area.length))
    throw new RooftraceError('dataset.labelCount');
  configureHeapForRasters();
  const write = await prepareDatasetOutput(output, [...paths, ...labels, ...area, flags.like]);
  const tiling = await resolveTilingOptions(flags, isGiven);
  const sources: TileSource[] = [];
  for (const [i, path] of paths.entries()) {
    const ref = await resolveImageRef(path, flags);
    sources.push({ ref, ...(await loadTrustedLabels(labels[i], area[i], await openOrthophoto(ref), flags)) });
  }
  const job = createTerminalJob('tiles');
  const { train, val, warnings } = await write((sink) => exportTiles({ sources, format, tiling }, sink, job));
  writeWarnings(warnings);
  writeStdout(`Wrote ${train} training and ${val} validation tiles to ${output}`);
}

const TILING_FLAGS = [
  'area',
  'like',
  'size',
  'stride',
  'metresPerPixel',
  'emptyShare',
  'augment',
  'homesteads',
  'shadows',
] as const;

async function convertDataset(paths: string[], format: DatasetFormat, flags: Flags, isGiven: IsGiven): Promise<void> {
  const [path] = paths;
  const files = await readFileTree(path);
  if (paths.length > 1 || !detectLayout([...files.keys()]))
    throw new RooftraceError('dataset.labelsRequired', { path });
  const tilingFlag = TILING_FLAGS.find(isGiven)?.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (tilingFlag) throw new RooftraceError('dataset.tilingFlag', { flag: `--${tilingFlag}` });
  const write = await prepareDatasetOutput(flags.output, paths);
  const dataset = await openDataset(path, files, { scansAllMasks: true });
  const options = { dataset, format, year: flags.voc2007 ? 2007 : 2012 } as const;
  const { tileCount, warnings } = await write((sink) => exportDataset(options, sink, createTerminalJob('items')));
  writeWarnings(warnings);
  writeStdout(`Wrote ${formatEnglishCount(tileCount, 'tile')} to ${flags.output}`);
}
