import { type FileHandle, open } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { exportLiftedImage } from '../../formats/geotiff/export.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { calibrateShadows } from '../../shadow/calibration/calibration.ts';
import { IMAGE_HELP } from '../common-options.ts';
import { configureHeapForRasters } from '../heap.ts';
import { resolveImageRef } from '../image.ts';
import { addGeoreferenceOptions } from '../option-groups.ts';
import { createNumberParser } from '../options.ts';
import { checkExtension, guardOutput } from '../output/guard.ts';
import { createTerminalJob, writeStdout, writeWarnings } from '../terminal.ts';

interface DeshadowFlags extends GeoreferenceOverride {
  readonly output: string;
  readonly mask?: string;
  readonly strength: number;
}

export function defineCommand(command: Command): void {
  command
    .argument('<image>', IMAGE_HELP)
    .requiredOption('-o, --output <file>', 'the .tif file to write')
    .option('--mask <file>', 'also write the shadow mask, as 0 and 255')
    .option('--strength <fraction>', 'from 0 for the original to 1', createNumberParser(0, 1), 1)
    .action(runDeshadow);
  addGeoreferenceOptions(command);
}

async function runDeshadow(path: string, flags: DeshadowFlags): Promise<void> {
  const { mask, strength } = flags;
  const outputPaths = mask === undefined ? [flags.output] : [flags.output, mask];
  for (const outputPath of outputPaths) checkExtension(outputPath, '.tif', '.tiff');
  if (mask && resolve(mask) === resolve(flags.output)) throw new RooftraceError('output.duplicatePath', { path: mask });
  const output = await guardOutput(flags.output, { inputs: [path], otherPaths: outputPaths.slice(1) });

  configureHeapForRasters();
  const ref = await resolveImageRef(path, flags);
  const image = await openOrthophoto(ref);
  const getLifting = async () => {
    const calibration = await calibrateShadows(image);
    if (!calibration) writeWarnings([createMessage('deshadow.noShadows', { imageName: image.name })]);
    return { calibration, strength };
  };
  const setup = { ref, device: 'auto', getLifting } as const;
  await output.write(async (stage) => {
    await using handles = new AsyncDisposableStack();
    const files = await Array.fromAsync(outputPaths, async (target) => handles.use(await open(stage(target), 'w')));
    const products = files.map((file, index) => ({
      product: index === 0 ? ('picture' as const) : ('mask' as const),
      append: createFileAppender(file),
    }));
    const headers = await exportLiftedImage(image, setup, products, createTerminalJob('chunks'));
    await Promise.all(files.map((file, index) => file.write(headers[index], 0, headers[index].length, 0)));
  });
  writeStdout(`Wrote ${outputPaths.join(' and ')}`);
}

/** Serialises concurrent appends. */
function createFileAppender(file: FileHandle) {
  let queue = Promise.resolve();
  return (bytes: Uint8Array) => {
    queue = queue.then(() => file.appendFile(bytes));
    return queue;
  };
}
