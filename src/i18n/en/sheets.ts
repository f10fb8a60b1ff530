import { formatEnglishCount } from '../numbers.ts';

type Title = { title: string };
type SheetNumber = Title & { number: number; count: number };

export const sheets = {
  'sheet.tooMany': ({ count, limit }: { count: number; limit: number }) =>
    `This would give ${count} sheets, past the limit of ${limit} in one document. Print one part of the survey at a time.`,
  'sheet.parcelPlan': () => 'Parcel plan',
  'sheet.parcel': () => 'Parcel',
  'sheet.number': () => 'No.',
  'sheet.mapNumber': () => 'Map',
  'sheet.owner': () => 'Holder',
  'sheet.idNumber': () => 'ID number',
  'sheet.village': () => 'Village',
  'sheet.address': () => 'Address',
  'sheet.area': () => 'Parcel area',
  'sheet.areaWithMu': ({ area, mu }: { area: number; mu: number }) => `${area.toFixed(2)} m² (${mu.toFixed(4)} mu)`,
  'sheet.builtArea': () => 'Built area',
  'sheet.structure': () => 'Structure',
  'sheet.storeys': () => 'Storeys',
  'sheet.notes': () => 'Notes',
  'sheet.north': () => 'North',
  'sheet.east': () => 'East',
  'sheet.south': () => 'South',
  'sheet.west': () => 'West',
  'sheet.buildingLabel': ({ structure, storeys }: { structure: string; storeys: string }) =>
    [structure, storeys && `${storeys}F`].filter(Boolean).join(' '),
  'sheet.grid': ({ gridName }: { gridName: string }) => `Grid: ${gridName}`,
  'sheet.gridName': () => 'Grid',
  'sheet.roofOutlines': () => 'Buildings are not corrected for eaves',
  'sheet.unchecked': () => 'Includes outlines that nobody has checked',
  'sheet.signatures': () => 'Drawn __________  Checked __________  Date _________',
  'sheet.cornerTable': ({ parcel }: { parcel: string }) => `Corners of parcel ${parcel}`,
  'sheet.corner': () => 'Corner',
  'sheet.northing': () => 'X (north)',
  'sheet.easting': () => 'Y (east)',
  'sheet.sideLength': () => 'Side (m)',
  'sheet.fieldMap': ({ title, number, count }: SheetNumber) => `${title}: field map ${number} of ${count}`,
  'sheet.fieldMapIndex': ({ title }: Title) => `${title}: index of field maps`,
  'sheet.noticeMap': ({ title, number, count }: SheetNumber) =>
    `${title}: public notice map${count > 1 ? ` ${number} of ${count}` : ''}`,
  'sheet.noticeList': ({ title }: Title) => `${title}: public notice list`,

  'accuracy.title': ({ title }: Title) => `${title}: accuracy report`,
  'accuracy.point': () => 'Check point',
  'accuracy.rmse': () => 'RMSE',
  'accuracy.coincident': () => 'On the corner: left out',
  'accuracy.unmatched': () => 'No corner nearby: left out',
  'accuracy.noPoints': () => 'An accuracy report needs GNSS check points. Add a table of points first.',
  'accuracy.noneMeasured': () => 'No check point is near a corner and independent of it, so there is no RMSE.',
  'accuracy.result': (result: { measuredCount: number; pointCount: number; rmse: number; maxError: number }) =>
    `The RMSE is ${result.rmse.toFixed(3)} m over ${result.measuredCount} of ${formatEnglishCount(result.pointCount, 'check point')}. The largest error is ${result.maxError.toFixed(3)} m.`,
  'accuracy.method': ({ gridName, searchRadius }: { gridName: string; searchRadius: number }) =>
    `Grid: ${gridName}. A residual is the nearest corner within ${searchRadius} m minus the check point, and RMSE = √(ΣΔ² / n). A point within 1 mm of a corner is taken to have been used to draw it.`,
};
