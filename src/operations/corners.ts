import { listParcels } from '../deliverables/parcels.ts';
import { encodeCsv } from '../formats/csv/write.ts';
import { hasExtension } from '../formats/registry.ts';
import { encodeWorkbook } from '../formats/xlsx/workbook.ts';
import { type Language, loadCatalog } from '../i18n/catalog.ts';
import { roundTo } from '../survey/features.ts';
import { type DeliveryOptions, projectSource } from './delivery-frame.ts';
import type { OperationResult } from './operation.ts';

export interface CornerTableOptions extends DeliveryOptions {
  /** Ends in .csv or .xlsx. */
  readonly fileName: string;
  readonly language?: Language;
}

export interface CornerTableResult extends OperationResult {
  readonly file: File;
  /** A shared corner counts once. */
  readonly cornerCount: number;
}

/** A row for each corner of each parcel: name, X (north), Y (east), the length of the next side, parcel and grid. */
export async function exportCornerTable(options: CornerTableOptions): Promise<CornerTableResult> {
  const { fileName, language = 'en' } = options;
  const catalog = await loadCatalog(language);
  const { frame, features, warnings } = projectSource(options);
  const rows = listParcels(features).parcels.flatMap((parcel) =>
    parcel.corners.flat().map(({ name, position, sideLength }) => {
      const [east, north] = frame.toGrid(position);
      return [name, roundTo(north, 3), roundTo(east, 3), roundTo(sideLength, 2), parcel.name, frame.grid.name];
    }),
  );
  const header = (['corner', 'northing', 'easting', 'sideLength', 'parcel', 'gridName'] as const).map((column) =>
    catalog[`sheet.${column}`](),
  );
  const content = hasExtension(fileName, '.csv')
    ? encodeCsv([header, ...rows])
    : await encodeWorkbook([{ name: catalog['sheet.corner'](), rows: [header, ...rows] }]);
  return { file: new File([content], fileName), cornerCount: new Set(rows.map(([name]) => name)).size, warnings };
}
