import { formatEnglishCount, formatNumber } from '../numbers.ts';

export const importing = {
  'import.nothingToOpen': ({ fileName }: { fileName: string }) =>
    `Rooftrace found no image, layer, table, project or model in “${fileName}”.`,
  'import.orphanSidecar': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is a sidecar file that describes an image or a layer. Choose it together with that file.`,
  'import.unknownLayer': ({
    fileName,
    layerNames,
    availableNames,
  }: {
    fileName: string;
    layerNames: string;
    availableNames: string;
  }) => `“${fileName}” has no layer “${layerNames}”. Its polygon layers are: ${availableNames}.`,
  'import.ambiguousLayer': ({ fileName, availableNames }: { fileName: string; availableNames: string }) =>
    `“${fileName}” has several polygon layers: ${availableNames}. Choose those to read (--layer).`,
  'import.selectedLayer': ({
    fileName,
    layerName,
    availableNames,
  }: {
    fileName: string;
    layerName: string;
    availableNames: string;
  }) =>
    `The layer “${layerName}” of “${fileName}” was selected by its name (--layer). Its polygon layers are: ${availableNames}.`,
  'import.unknownField': ({
    fileName,
    fieldName,
    availableNames,
  }: {
    fileName: string;
    fieldName: string;
    availableNames: string;
  }) => `“${fileName}” has no column “${fieldName}”. Its columns are: ${availableNames}.`,
  'import.unknownClasses': ({ fileName, availableNames }: { fileName: string; availableNames: string }) =>
    `“${fileName}” has none of the chosen classes. Its classes are: ${availableNames}.`,
  'import.omittedClasses': ({
    fileName,
    keptNames,
    omittedNames,
  }: {
    fileName: string;
    keptNames: string;
    omittedNames: string;
  }) =>
    `In “${fileName}”, the classes taken as buildings are: ${keptNames}. Left out: ${omittedNames} (--input-classes).`,
  'import.noBuildingClass': ({ fileName, availableNames }: { fileName: string; availableNames: string }) =>
    `No class of “${fileName}” is named as a building. Choose among: ${availableNames} (--input-classes).`,
  'import.noFeatures': ({ fileName }: { fileName: string }) => `“${fileName}” has no features.`,
  'import.noPolygons': ({ fileName, featureCount }: { fileName: string; featureCount: number }) =>
    `“${fileName}” gives no polygon with an area from its ${formatEnglishCount(featureCount, 'feature')}. Points and lines are not read.`,
  'import.unsupportedTable': ({ fileName, extensions }: { fileName: string; extensions: string }) =>
    `“${fileName}” is not in a table format that Rooftrace reads: ${extensions}.`,
  'import.tooManyRows': ({ fileName, maxRowCount }: { fileName: string; maxRowCount: number }) =>
    `“${fileName}” exceeds the limit of ${formatNumber(maxRowCount)} rows of points.`,
  'import.noPointOnImage': ({ fileName, crsName }: { fileName: string; crsName: string }) =>
    `No row of “${fileName}” gives a point on the image, in ${crsName} or in degrees. Choose its columns (--point-columns) and its CRS (--vector-crs).`,
  'import.guessedColumns': ({ fileName, columns }: { fileName: string; columns: string }) =>
    `The easting and northing of “${fileName}” are the columns ${columns} (--point-columns).`,
  'import.ambiguousColumns': ({ fileName, first, second }: { fileName: string; first: string; second: string }) =>
    `The easting and northing of “${fileName}” could be the columns ${first} or ${second}. Choose them (--point-columns).`,
  'import.skippedRows': ({ fileName, count, rowNumbers }: { fileName: string; count: number; rowNumbers: string }) =>
    `Left out ${formatEnglishCount(count, 'point')} of “${fileName}” as unreadable or far from the image. Row numbers: ${rowNumbers}.`,
  'import.pixelSizeRequired': () => 'Give the size of a pixel.',
  'import.directoryAmongFiles': () => 'Drop one folder on its own, or only files.',
};
