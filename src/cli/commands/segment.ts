import type { Command } from 'commander';
import type { AnyModel } from '../../network/load-model.ts';
import { DEFAULT_MODEL } from '../../network/shipped.ts';
import { detectBuildings } from '../../operations/detect.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { addMissingClasses, DEFAULT_SETTINGS } from '../../survey/settings.ts';
import { createShadowsOption, IMAGE_HELP, MODEL_HELP, VECTOR_OUTPUT_HELP } from '../common-options.ts';
import { configureHeapForRasters } from '../heap.ts';
import { resolveImageRef } from '../image.ts';
import { loadModelArgument, type ModelFlags } from '../model.ts';
import {
  addDetectionOptions,
  addExternalModelOptions,
  addGeoreferenceOptions,
  addVectorOutputOptions,
} from '../option-groups.ts';
import { resolveShadowOption } from '../shadow-option.ts';
import { createTerminalJob, writeStderr, writeStdout } from '../terminal.ts';
import { loadArea } from '../vector.ts';
import { type OutputFlags, prepareVectorOutput } from '../vector-output.ts';

export interface SegmentFlags extends GeoreferenceOverride, OutputFlags, ModelFlags {
  readonly model: string;
  readonly device: 'auto' | 'cpu';
  readonly area?: string;
  readonly shadows: 'on' | 'off';
}

/** Detection has more threads than an export, and its networks need the memory. */
export const DETECTION_HEAP_MEGABYTES = 64;

export function defineCommand(command: Command): void {
  command
    .argument('<image>', IMAGE_HELP)
    .requiredOption('-o, --output <file>', VECTOR_OUTPUT_HELP)
    .option('--model <name|path>', MODEL_HELP, DEFAULT_MODEL)
    .option('--area <vector>', 'detect only here')
    .addOption(createShadowsOption())
    .action(run);
  addDetectionOptions(command);
  addGeoreferenceOptions(command);
  addVectorOutputOptions(command);
  addExternalModelOptions(command);
}

async function run(path: string, flags: SegmentFlags): Promise<void> {
  configureHeapForRasters(DETECTION_HEAP_MEGABYTES);
  const { count, written } = await segmentImage(path, flags);
  writeStdout(`Wrote ${count} buildings to ${written}`);
}

/** `loaded` is the model of `flags`, if the caller has loaded it. */
export async function segmentImage(path: string, flags: SegmentFlags, loaded?: AnyModel) {
  const ref = await resolveImageRef(path, flags);
  const image = await openOrthophoto(ref);
  const write = await prepareVectorOutput(flags, [path, flags.area, flags.model], image);
  const area = flags.area === undefined ? undefined : await loadArea(flags.area, image, flags);
  const model = loaded ?? (await loadModelArgument(flags.model, flags));
  const lifting = await resolveShadowOption(image, flags.shadows);
  const job = {
    ...createTerminalJob('tiles'),
    onDevice: (device: string) => writeStderr(`Detecting with ${flags.model} on ${device}`),
  };
  const { features } = await detectBuildings({ image: ref, model, device: flags.device, lifting, area }, job);
  // A mask's values then follow the model's classes, whichever of them occur in this image.
  const classNames = addMissingClasses(DEFAULT_SETTINGS.classes, model.settings.classes.filter(Boolean)).map(
    ({ name }) => name,
  );
  return {
    count: features.length,
    written: await write({ crs: image.placement.crs, classNames, layers: [{ name: 'buildings', features }] }),
  };
}
