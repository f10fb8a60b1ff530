import { basename } from 'node:path';
import type { Command } from 'commander';
import { createResidualRows, describeAccuracy } from '../../deliverables/accuracy-report.tsx';
import { getStem } from '../../formats/registry.ts';
import { type Affine, IDENTITY } from '../../geo/affine.ts';
import { isLocalGrid } from '../../geo/crs.ts';
import { createGeoreference } from '../../geo/georeference.ts';
import { getUnionBounds } from '../../geometry/polygon.ts';
import { type Language, loadCatalog } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { reportAccuracy } from '../../operations/accuracy.ts';
import { listFeatures, type SourceData } from '../../operations/source.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { createHomesteadsOption, VECTOR_HELP } from '../common-options.ts';
import { addReportOptions } from '../option-groups.ts';
import { createNumberParser } from '../options.ts';
import { checkExtension, guardOutput } from '../output/guard.ts';
import { loadSource, type SourceFlags } from '../source.ts';
import { printTable, writeStdout, writeWarnings } from '../terminal.ts';
import { loadPoints, parseCrsFlag, parseShiftFlag } from '../vector.ts';
import { addPointTableOptions, omitDefaultEncoding } from '../vector-options.ts';

interface AccuracyFlags extends SourceFlags {
  readonly points: string;
  readonly searchRadius?: number;
  readonly output?: string;
  readonly json?: boolean;
  readonly title?: string;
  readonly toCrs?: string;
  readonly language: Language;
}

export function defineCommand(command: Command): void {
  command
    .argument('<vector>', VECTOR_HELP)
    .requiredOption('--points <table>', 'GNSS check points, measured at corners')
    .option(
      '--search-radius <metres>',
      'the furthest that a corner may be from its point (default: 2)',
      createNumberParser(0.01, 20),
    )
    .option('-o, --output <file>', 'also write an .html report')
    .option('--json', 'print JSON')
    .addOption(createHomesteadsOption())
    .action(runAccuracy);
  addReportOptions(command);
  addPointTableOptions(command);
}

/** The features' extent as an image, against which the point reader finds a table's columns and CRS. */
function createExtentImage(name: string, data: SourceData): ImageInfo {
  const { crs } = data;
  const { minX, minY, maxX, maxY } = getUnionBounds(listFeatures(data).map(({ polygon }) => polygon));
  if (!(minX < maxX)) throw new RooftraceError('source.empty');
  const size = { width: 1000, height: 1000 };
  const pixelToCrs: Affine = [minX, (maxX - minX) / size.width, 0, maxY, 0, (minY - maxY) / size.height];
  const placement = isLocalGrid(crs)
    ? { crs, pixelToCrs, crsToGround: IDENTITY, centreLonLat: null }
    : createGeoreference(size, pixelToCrs, crs);
  return { name, ...size, placement };
}

async function runAccuracy(path: string, flags: AccuracyFlags): Promise<void> {
  if (flags.output) checkExtension(flags.output, '.html');
  const output = flags.output && (await guardOutput(flags.output, { inputs: [path, flags.homesteads, flags.points] }));
  const source = await loadSource(path, omitDefaultEncoding(flags));
  const image = 'image' in source ? source.image : createExtentImage(basename(path), source);
  const { accuracy, gridName, html, warnings } = await reportAccuracy({
    source,
    points: await loadPoints(flags.points, image, flags),
    searchRadius: flags.searchRadius,
    title: flags.title ?? getStem(basename(path)),
    language: flags.language,
    crs: parseCrsFlag(flags.toCrs),
    shift: parseShiftFlag(flags),
  });
  if (output) await output.writeFile(html);
  writeWarnings(warnings);
  if (flags.json) return writeStdout(JSON.stringify({ grid: gridName, ...accuracy }));
  const catalog = await loadCatalog('en');
  printTable(createResidualRows(accuracy, catalog));
  writeStdout(describeAccuracy(accuracy, catalog));
}
