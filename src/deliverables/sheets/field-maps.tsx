import { Table } from '../../formats/html/page.tsx';
import { getArea, getUnionBounds } from '../../geometry/polygon.ts';
import { getRoleValue } from '../../survey/field-roles.ts';
import type { SheetContext, SheetRenderer } from './context.ts';
import { createMapLayout, MapFigure, Outlines } from './MapFigure.tsx';
import { addAreaLabel } from './map-labels.ts';
import { createMapSeries, type SeriesSheet } from './map-series.ts';
import { renderOverviewMap } from './overview-map.tsx';
import { CONTENT_WIDTH_MM, fitViewport, toPagePolygon } from './viewport.ts';

const FRAME = { width: CONTENT_WIDTH_MM, height: 170 };
const INDEX_FRAME = { width: CONTENT_WIDTH_MM, height: 240 };
/** For homesteads that the surveyor finds on the ground and not on the map. */
const SPARE_ROW_COUNT = 2;

/** Numbered maps to take into the field, each with a row to fill in for each parcel, after an index of the sheets. */
export function renderFieldMaps(context: SheetContext, scale: number): SheetRenderer[] {
  const { catalog, title } = context;
  const sheets = createMapSeries(context.parcels, scale, FRAME);
  const header = (['number', 'owner', 'area', 'structure', 'storeys', 'notes'] as const).map((column) =>
    catalog[`sheet.${column}`](),
  );
  const maps = sheets.map((sheet, index) => async () => {
    const rows = sheet.parcels.map((parcel) => [
      parcel.number,
      getRoleValue(parcel, 'owner'),
      `${getArea(parcel.polygon).toFixed(1)} m²`,
      '',
      '',
      '',
    ]);
    return (
      <section className="sheet field-map">
        <h1>{catalog['sheet.fieldMap']({ title, number: index + 1, count: sheets.length })}</h1>
        {await renderOverviewMap(sheet, context)}
        <Table rows={[header, ...rows, ...Array(SPARE_ROW_COUNT).fill(header.map(() => ''))]} />
      </section>
    );
  });
  return sheets.length > 1 ? [() => <SheetIndex sheets={sheets} context={context} />, ...maps] : maps;
}

function SheetIndex({ sheets, context }: { sheets: readonly SeriesSheet[]; context: SheetContext }) {
  const viewport = fitViewport(getUnionBounds(sheets.map(({ polygon }) => polygon)), INDEX_FRAME, 10);
  const layout = createMapLayout(viewport);
  for (const [index, { polygon }] of sheets.entries()) {
    addAreaLabel(
      layout,
      toPagePolygon(viewport, polygon),
      { lines: [String(index + 1)], fontSize: 4, className: 'subject' },
      true,
    );
  }
  const heading = context.catalog['sheet.fieldMapIndex']({ title: context.title });
  return (
    <section className="sheet">
      <h1>{heading}</h1>
      <MapFigure viewport={viewport} description={heading} labels={layout.labels}>
        <Outlines viewport={viewport} shapes={context.parcels} className="other-building" />
        <Outlines viewport={viewport} shapes={sheets} className="rule" />
      </MapFigure>
    </section>
  );
}
