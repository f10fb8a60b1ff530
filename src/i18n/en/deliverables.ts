import { formatNumber } from '../numbers.ts';

type FileName = { fileName: string };

export const deliverables = {
  'source.empty': () => 'There is no building or homestead to deliver.',
  'source.unknownField': ({
    fileName,
    field,
    fieldNames,
  }: FileName & { field: string; fieldNames: readonly string[] }) =>
    `“${fileName}” has no field “${field}”. Its fields are: ${fieldNames.join(', ')}.`,

  'compare.distantParcels': ({ layerName }: { layerName: string }) =>
    `“${layerName}” has no parcel near the buildings. It may be for another village, or in another CRS.`,

  'export.maskNeedsImage': ({ fileName }: FileName) =>
    `“${fileName}” would be a mask, which needs an image’s grid: add --image.`,
  'export.maskHasImageCrs': ({ fileName }: FileName) =>
    `“${fileName}” would be a mask, which is always in the image’s CRS.`,
  'export.maskValues': ({ classNames }: { classNames: readonly string[] }) =>
    `In the mask, ${classNames.map((name, index) => `${index + 1} is ${name}`).join(', ')}.`,

  'grid.substituted': ({ crsName, gridName }: { crsName: string; gridName: string }) =>
    `${crsName} is not a grid in true metres, so coordinates are in ${gridName}.`,
  'grid.notTrueToScale': ({ crsName }: { crsName: string }) =>
    `${crsName} is not a north-up grid that is true to scale here. Choose the local UTM or Gauss-Krüger zone.`,

  'workbook.invalid': ({ fileName, detail }: FileName & { detail: string }) =>
    `“${fileName}” is not a valid Excel workbook (${detail}).`,
  'workbook.unknownSheet': ({
    fileName,
    sheetName,
    sheetNames,
  }: FileName & { sheetName: string; sheetNames: readonly string[] }) =>
    `“${fileName}” has no sheet “${sheetName}”. Its sheets are: ${sheetNames.join(', ')}.`,
  'register.unsupportedFormat': ({ fileName }: FileName) =>
    `“${fileName}” is not a table that Rooftrace reads. Save it as .xlsx or .csv.`,
  'register.noHeader': ({ fileName }: FileName) => `“${fileName}” has no header row among its first rows.`,
  'register.noRecords': ({ fileName }: FileName) => `“${fileName}” has no rows below its header.`,
  'register.otherSheets': ({
    fileName,
    sheetName,
    otherSheetNames,
  }: FileName & { sheetName: string; otherSheetNames: readonly string[] }) =>
    `Read the sheet “${sheetName}” of “${fileName}”, which also has: ${otherSheetNames.join(', ')}.`,
  'register.truncatedNumber': ({ fileName, row, column }: FileName & { row: number; column: string }) =>
    `In “${fileName}”, row ${row}, the spreadsheet rounded the number in “${column}”, so it is left empty. Format the column as text and type it again.`,

  'summary.map': () => 'Map of the buildings',
  'summary.scaleBar': ({ metres }: { metres: number }) => `${metres} m. North is up.`,
  'summary.count': () => 'Count',
  'summary.area': () => 'Area, m²',
  'summary.areaMu': () => 'Area, mu',
  'summary.meanArea': () => 'Mean, m²',
  'summary.allBuildings': () => 'All buildings',
  'summary.class': ({ name }: { name: string }) => `Class: ${name}`,
  'summary.homesteads': () => 'Homesteads',
  'summary.roofNote': () =>
    'Areas are on the ground. Those of buildings are of roofs, eaves included, and are not title boundaries.',
  'summary.footprintNote': () =>
    'Areas are on the ground. Those of buildings are of footprints where eaves were measured, and otherwise of roofs.',
  'summary.unchecked': ({ count }: { count: number }) =>
    `A model suggested ${formatNumber(count)} of the buildings, and nobody has checked them.`,
  'summary.histogram': () => 'Buildings by area, m²',
};
