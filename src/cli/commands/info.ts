import type { Command } from 'commander';
import { RooftraceError } from '../../i18n/error.ts';
import { measureQuality } from '../../quality/quality.ts';
import { createQualityReport } from '../../quality/report.ts';
import { getMetresPerPixel } from '../../raster/image-info.ts';
import { type Orthophoto, openOrthophoto, toOrthophoto } from '../../raster/orthophoto.ts';
import { openRaster } from '../../raster/raster.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { computeStatistics } from '../../raster/statistics.ts';
import { calibrateShadows } from '../../shadow/calibration/calibration.ts';
import { IMAGE_HELP } from '../common-options.ts';
import { resolveImageRef } from '../image.ts';
import { addGeoreferenceOptions } from '../option-groups.ts';
import { createTerminalJob, writeStdout } from '../terminal.ts';

interface InfoFlags extends GeoreferenceOverride {
  readonly json?: boolean;
  readonly stats?: boolean;
  readonly quality?: boolean;
}

export function defineCommand(command: Command): void {
  command
    .argument('<image>', IMAGE_HELP)
    .option('--json', 'print JSON')
    .option('--stats', 'read every pixel, and add the fraction of valid pixels and their mean colour')
    .option('--quality', 'check a sample for blur, noise, contrast and shadow')
    .action(runInfo);
  addGeoreferenceOptions(command);
}

async function runInfo(path: string, flags: InfoFlags): Promise<void> {
  const ref = await resolveImageRef(path, flags);
  const raster = await openRaster(ref);
  const image = await toOrthophoto(raster, ref.given);
  const [pixelWidth, pixelHeight] = image ? getMetresPerPixel(image) : [];
  const info = {
    width: raster.width,
    height: raster.height,
    geoTransform: image?.placement.pixelToCrs ?? raster.pixelToCrs ?? null,
    centreLonLat: image?.placement.centreLonLat ?? null,
    crs: (image?.placement.crs ?? raster.crs)?.name ?? null,
    metresPerPixel: pixelWidth && pixelHeight ? Math.sqrt(pixelWidth * pixelHeight) : null,
    ...(flags.stats ? await computeStatistics(ref, raster, createTerminalJob('chunks')) : {}),
  };
  const quality = flags.quality ? await checkQuality(image ?? (await openOrthophoto(ref))) : undefined;
  if (flags.json) return writeStdout(JSON.stringify({ ...info, quality }));

  const formatValue = (value: unknown) =>
    typeof value === 'number' ? Number(value.toPrecision(12)) : (value ?? 'unknown');
  for (const [name, value] of Object.entries(info))
    writeStdout(name.padEnd(16) + [value].flat().map(formatValue).join(', '));
  if (!quality) return;
  writeStdout(`\n${quality.verdict}`);
  for (const { name, grade, text } of quality.findings) writeStdout(`${name.padEnd(16)}${grade}: ${text}`);
}

async function checkQuality(image: Orthophoto) {
  const quality = await measureQuality(image, await calibrateShadows(image));
  if (!quality) throw new RooftraceError('info.tooFewPixels', { imageName: image.name });
  return { ...quality, ...createQualityReport(quality, Math.max(...getMetresPerPixel(image))) };
}
