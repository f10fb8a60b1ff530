import { type PointPlan, planPoints } from '../../formats/table/plan-points.ts';
import { createPointReader } from '../../formats/table/point-reading.ts';
import { readTable } from '../../formats/table/read.ts';
import type { Table } from '../../formats/table/table.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { createError, RooftraceError } from '../../i18n/error.ts';
import { type FileRef, getFileName } from '../../platform/files.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { NamedPoint } from '../../survey/settings.ts';
import type { OperationResult } from '../operation.ts';
import type { ImportChoices } from './choices.ts';

export interface ImportPointsOptions extends ImportChoices {
  readonly file: FileRef;
  readonly image: ImageInfo;
}

export interface ImportedPoints extends OperationResult {
  /** Those on or near the image, in its CRS. */
  readonly points: readonly NamedPoint[];
}

const MAX_LISTED_ROWS = 10;

/** Reads a table of points without a preview, and therefore refuses to guess between columns that fit equally well. */
export async function importPoints(options: ImportPointsOptions): Promise<ImportedPoints> {
  const fileName = getFileName(options.file);
  const table = await readTable(options.file, options);
  const plan = planPoints(fileName, table, options.image, options);
  if (plan.ambiguity) throw createError(plan.ambiguity);
  const { points, warnings } = applyPointPlan(fileName, table, plan, options);
  return { points, warnings: [...plan.warnings, ...warnings] };
}

export function applyPointPlan(
  fileName: string,
  { rows }: Table,
  { reading, firstRowIndex }: PointPlan,
  { image, shift }: Pick<ImportPointsOptions, 'image' | 'shift'>,
): ImportedPoints {
  const { nameColumn, eastingColumn, northingColumn } = reading;
  const readPoint = createPointReader(image, reading, shift);
  const points: NamedPoint[] = [];
  const skippedRowNumbers: number[] = [];
  for (const [index, row] of rows.entries()) {
    if (index < firstRowIndex) continue;
    const position = readPoint(row);
    if (position)
      points.push({ name: String(row[nameColumn] ?? '').trim() || String(index - firstRowIndex + 1), at: position });
    else if (`${row[eastingColumn] ?? ''}${row[northingColumn] ?? ''}`.trim()) skippedRowNumbers.push(index + 1);
  }
  if (points.length === 0)
    throw new RooftraceError('import.noPointOnImage', { fileName, crsName: image.placement.crs.name });
  const count = skippedRowNumbers.length;
  const rowNumbers = skippedRowNumbers.slice(0, MAX_LISTED_ROWS).join(', ') + (count > MAX_LISTED_ROWS ? '…' : '');
  return { points, warnings: count > 0 ? [createMessage('import.skippedRows', { fileName, count, rowNumbers })] : [] };
}
