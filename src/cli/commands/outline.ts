import type { Command } from 'commander';
import { outlineRoofs } from '../../operations/outline.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { IMAGE_HELP, VECTOR_OUTPUT_HELP } from '../common-options.ts';
import { resolveImageRef } from '../image.ts';
import { addGeoreferenceOptions, addVectorOutputOptions } from '../option-groups.ts';
import { createTerminalJob, writeStdout, writeWarnings } from '../terminal.ts';
import { loadPoints } from '../vector.ts';
import { addPointTableOptions } from '../vector-options.ts';
import { type OutputFlags, prepareVectorOutput } from '../vector-output.ts';

interface OutlineFlags extends GeoreferenceOverride, OutputFlags {
  readonly points: string;
}

export function defineCommand(command: Command): void {
  command
    .argument('<image>', IMAGE_HELP)
    .requiredOption('--points <table>', 'one point on each roof')
    .requiredOption('-o, --output <file>', VECTOR_OUTPUT_HELP)
    .action(runOutline);
  addGeoreferenceOptions(command);
  addVectorOutputOptions(command);
  addPointTableOptions(command);
}

async function runOutline(path: string, flags: OutlineFlags): Promise<void> {
  const ref = await resolveImageRef(path, flags);
  const image = await openOrthophoto(ref);
  const write = await prepareVectorOutput(flags, [path, flags.points], image);
  const points = await loadPoints(flags.points, image, flags);
  const { features, warnings } = await outlineRoofs(
    { ref, image, points, device: 'auto' },
    createTerminalJob('points'),
  );
  writeWarnings(warnings);
  const written = await write({ crs: image.placement.crs, layers: [{ name: 'buildings', features }] });
  writeStdout(`Wrote ${features.length} buildings to ${written}`);
}
