import { Table } from '../../formats/html/page.tsx';
import { getArea, getUnionBounds } from '../../geometry/polygon.ts';
import { getRoleValue } from '../../survey/field-roles.ts';
import type { Parcel } from '../parcels.ts';
import type { SheetContext, SheetRenderer } from './context.ts';
import { createMapSeries, type MapSheet } from './map-series.ts';
import { renderOverviewMap } from './overview-map.tsx';
import { CONTENT_WIDTH_MM, fitViewport } from './viewport.ts';

const FRAME = { width: CONTENT_WIDTH_MM, height: 240 };
/** At a smaller scale, a number no longer fits in a homestead. */
const MAX_SCALE = 1500;
/** A Chinese ID number, of 18 characters or the older 15, that is not part of a longer code. */
const ID_NUMBER = /(?<!\w)(\d{17}[\dX]|\d{15})(?!\w)/gi;

/** Keeps at most the first 3 and the last 2 characters, which hides the county, the date of birth and the sequence. */
const maskIdNumber = (text: string) =>
  text.length >= 15 ? text.slice(0, 3) + '*'.repeat(text.length - 5) + text.slice(-2) : '*'.repeat(text.length);

/** The list and maps that are posted in the village. ID numbers are masked, in whichever field they were typed. */
export function renderPublicNotice(context: SheetContext): SheetRenderer[] {
  const { catalog, title, parcels } = context;
  const viewport = fitViewport(getUnionBounds(parcels.map(({ polygon }) => polygon)), FRAME, 10);
  const sheets = viewport.scale <= MAX_SCALE ? [{ viewport, parcels }] : createMapSeries(parcels, MAX_SCALE, FRAME);
  const maps = sheets.map((sheet, index) => async () => (
    <section className="sheet">
      <h1>{catalog['sheet.noticeMap']({ title, number: index + 1, count: sheets.length })}</h1>
      {await renderOverviewMap(sheet, context)}
    </section>
  ));
  return [() => <NoticeList sheets={sheets} context={context} />, ...maps];
}

function NoticeList({ sheets, context }: { sheets: readonly MapSheet[]; context: SheetContext }) {
  const { catalog, title, parcels } = context;
  const formatArea = (area: number) => (area > 0 ? `${area.toFixed(2)} m²` : '');
  const sheetNumbers = new Map(sheets.flatMap((sheet, index) => sheet.parcels.map((parcel) => [parcel, index + 1])));
  const columns: [heading: string, getValue: (parcel: Parcel) => string][] = [
    [catalog['sheet.number'](), ({ number }) => number],
    [catalog['sheet.mapNumber'](), (parcel) => (sheets.length > 1 ? String(sheetNumbers.get(parcel)) : '')],
    [catalog['sheet.parcel'](), (parcel) => getRoleValue(parcel, 'code')],
    [catalog['sheet.owner'](), (parcel) => getRoleValue(parcel, 'owner')],
    [
      catalog['sheet.idNumber'](),
      (parcel) => getRoleValue(parcel, 'idNumber').split('; ').map(maskIdNumber).join('; '),
    ],
    [catalog['sheet.area'](), ({ polygon }) => formatArea(getArea(polygon))],
    [catalog['sheet.builtArea'](), (parcel) => formatArea(context.getBuiltArea(parcel))],
  ];
  const filledColumns = columns.filter(([, getValue]) => parcels.some(getValue));
  const rows = parcels.map((parcel) =>
    filledColumns.map(([, getValue]) => getValue(parcel).replace(ID_NUMBER, maskIdNumber)),
  );
  return (
    <section className="sheet">
      <h1>{catalog['sheet.noticeList']({ title })}</h1>
      <Table rows={[filledColumns.map(([heading]) => heading), ...rows]} />
    </section>
  );
}
