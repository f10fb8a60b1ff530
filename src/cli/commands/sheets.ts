import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_FIELD_MAP_SCALE, SHEET_KINDS, type SheetKind } from '../../deliverables/sheets/sheet-options.ts';
import { getStem } from '../../formats/registry.ts';
import type { Language } from '../../i18n/catalog.ts';
import { formatEnglishCount } from '../../i18n/numbers.ts';
import { renderSheets } from '../../operations/sheets.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { createCheckedOnlyOption, createHomesteadsOption, VECTOR_HELP } from '../common-options.ts';
import { openImageOption } from '../image.ts';
import { addGeoreferenceOptions, addReportOptions } from '../option-groups.ts';
import { createNumberParser } from '../options.ts';
import { checkExtension, guardOutput } from '../output/guard.ts';
import { loadSource, type SourceFlags } from '../source.ts';
import { writeStdout, writeWarnings } from '../terminal.ts';
import { parseCrsFlag, parseShiftFlag } from '../vector.ts';
import { createImageJob } from '../vector-output.ts';

interface SheetsFlags extends SourceFlags, GeoreferenceOverride {
  readonly output: string;
  readonly image?: string;
  readonly include: SheetKind[];
  readonly fieldMapScale: number;
  readonly title?: string;
  readonly toCrs?: string;
  readonly language: Language;
}

function parseSheetKinds(text: string): SheetKind[] {
  const kinds = text.split(',') as SheetKind[];
  if (kinds.every((kind) => SHEET_KINDS.includes(kind))) return kinds;
  throw new InvalidArgumentError(`It must be a comma-separated list of ${SHEET_KINDS.join(', ')}.`);
}

export function defineCommand(command: Command): void {
  command
    .argument('<vector>', VECTOR_HELP)
    .requiredOption('-o, --output <file>', 'the .html file to write')
    .option('--image <image>', 'an orthophoto to print under the maps')
    .option('--include <kinds>', `any of ${SHEET_KINDS.join(', ')}`, parseSheetKinds, ['plans'])
    .option('--field-map-scale <n>', '500 for 1:500', createNumberParser(100, 5000, 50), DEFAULT_FIELD_MAP_SCALE)
    .addOption(createHomesteadsOption())
    .addOption(createCheckedOnlyOption())
    .action(runSheets);
  addReportOptions(command);
  addGeoreferenceOptions(command);
}

async function runSheets(path: string, flags: SheetsFlags): Promise<void> {
  checkExtension(flags.output, '.html');
  const output = await guardOutput(flags.output, { inputs: [path, flags.homesteads, flags.image] });
  const image = await openImageOption(flags);
  const { html, sheetCount, warnings } = await renderSheets(
    {
      source: await loadSource(path, flags, image),
      image,
      kinds: flags.include,
      fieldMapScale: flags.fieldMapScale,
      title: flags.title ?? getStem(basename(path)),
      language: flags.language,
      crs: parseCrsFlag(flags.toCrs),
      shift: parseShiftFlag(flags),
    },
    createImageJob('sheets', image),
  );
  await output.writeFile(html);
  writeWarnings(warnings);
  writeStdout(`Wrote ${formatEnglishCount(sheetCount, 'sheet')} to ${flags.output}`);
}
