import type { Command } from 'commander';
import { listFeatures, readSource } from '../../operations/source.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { createCheckedOnlyOption, VECTOR_HELP, VECTOR_OUTPUT_HELP } from '../common-options.ts';
import { openImageOption } from '../image.ts';
import { addGeoreferenceOptions, addVectorOutputOptions } from '../option-groups.ts';
import { checkExtension, guardOutput } from '../output/guard.ts';
import { loadSource, type SourceFlags } from '../source.ts';
import { writeStdout, writeWarnings } from '../terminal.ts';
import { parseCrsFlag, parseShiftFlag } from '../vector.ts';
import { type OutputFlags, prepareVectorOutput } from '../vector-output.ts';

interface ConvertFlags extends OutputFlags, SourceFlags, GeoreferenceOverride {
  readonly image?: string;
}

export function defineCommand(command: Command): void {
  command
    .argument('<vector>', VECTOR_HELP)
    .requiredOption('-o, --output <file>', VECTOR_OUTPUT_HELP)
    .option('--image <image>', 'the orthophoto that it belongs to, for masks, LabelMe and a summary’s map')
    .option('--corners', 'write a table of parcel corners, as .csv or .xlsx')
    .addOption(createCheckedOnlyOption())
    .action((path, flags) => (flags.corners ? writeCorners(path, flags) : runConvert(path, flags)));
  addVectorOutputOptions(command);
  addGeoreferenceOptions(command);
}

async function runConvert(path: string, flags: ConvertFlags): Promise<void> {
  const image = await openImageOption(flags);
  const write = await prepareVectorOutput(flags, [path, flags.image], image, null);
  const data = readSource(await loadSource(path, flags, image));
  writeStdout(`Wrote ${listFeatures(data).length} features to ${await write(data)}`);
}

async function writeCorners(path: string, flags: ConvertFlags): Promise<void> {
  checkExtension(flags.output, '.csv', '.xlsx');
  const output = await guardOutput(flags.output, { inputs: [path, flags.image] });
  const { exportCornerTable } = await import('../../operations/corners.ts');
  const { file, cornerCount, warnings } = await exportCornerTable({
    source: await loadSource(path, flags, await openImageOption(flags)),
    fileName: flags.output,
    language: flags.language,
    crs: parseCrsFlag(flags.toCrs),
    shift: parseShiftFlag(flags),
  });
  await output.writeFile(file);
  writeWarnings(warnings);
  writeStdout(`Wrote ${cornerCount} corners to ${flags.output}`);
}
