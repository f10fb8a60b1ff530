import { formatEnglishCount, formatNumber } from '../numbers.ts';

export const formats = {
  'format.geopackage': () => 'One file for QGIS or ArcGIS',
  'format.shapefile': () => 'For any GIS, in UTF-8 or GBK',
  'format.geojson': () => 'For web maps and scripts',
  'format.kml': () => 'For Google Earth',
  'format.dxf': () => 'For CAD, with labels',
  'format.xlsx': () => 'Numbers, owners, areas and corners',
  'format.csv': () => 'The same table as text',
  'vector.emptyFile': ({ fileName }: { fileName: string }) => `“${fileName}” is empty. Copy or export it again.`,
  'vector.fileTooLarge': ({ fileName, maxMegabytes }: { fileName: string; maxMegabytes: number }) =>
    `“${fileName}” exceeds the limit of ${maxMegabytes} MB. Clip it to your area.`,
  'vector.truncatedFile': ({
    fileName,
    declaredBytes,
    actualBytes,
  }: {
    fileName: string;
    declaredBytes: number;
    actualBytes: number;
  }) =>
    `“${fileName}” is truncated: its header declares ${formatNumber(declaredBytes)} bytes, but it has ${formatNumber(actualBytes)}.`,
  'text.unknownEncoding': ({ fileName, encoding }: { fileName: string; encoding: string }) =>
    `“${fileName}” cannot be read in the unknown encoding “${encoding}”. Choose one such as utf-8, gbk or windows-1252 (--input-encoding).`,
  'text.invalidBytes': ({ fileName, encoding }: { fileName: string; encoding: string }) =>
    `“${fileName}” is not valid ${encoding} text. Choose its encoding (--input-encoding), such as gbk for Chinese Windows, utf-16le for “Unicode text” or windows-1252.`,
  'zip.invalid': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not a valid zip file (${detail}).`,
  'zip.tooLarge': ({ fileName, maxMegabytes }: { fileName: string; maxMegabytes: number }) =>
    `“${fileName}” exceeds the limit of ${maxMegabytes} MB when unpacked. Clip it to your area.`,
  'zip.noVectorFile': ({ fileName }: { fileName: string }) =>
    `“${fileName}” contains no Shapefile, KML, GeoPackage or GeoJSON.`,
  'vector.unsupportedInput': ({ fileName, extensions }: { fileName: string; extensions: string }) =>
    `“${fileName}” is not in a vector format that Rooftrace reads: ${extensions}.`,
  'vector.unsupportedOutput': ({ fileName, extensions }: { fileName: string; extensions: string }) =>
    `“${fileName}” is not in a vector format that Rooftrace writes. Its extension must be one of ${extensions}.`,
  'vector.invalidGeometry': ({ fileName, featureNumber }: { fileName: string; featureNumber: number }) =>
    `Feature ${featureNumber} of “${fileName}” has a malformed geometry.`,
  'vector.unknownCrs': ({ fileName, crsText }: { fileName: string; crsText: string }) =>
    `“${fileName}” declares the unknown CRS “${crsText}”. Specify its CRS (--vector-crs).`,
  'vector.missingCrs': ({ fileName }: { fileName: string }) =>
    `“${fileName}” declares no CRS, and its coordinates are not degrees. Specify its CRS (--vector-crs).`,
  'vector.assumedCrs': ({ fileName, crsName }: { fileName: string; crsName: string }) =>
    `“${fileName}” declares no CRS. ${crsName} is a guess: specify another if it is wrong (--vector-crs).`,
  'vector.assumedLocalGrid': ({ fileName }: { fileName: string; crsName: string }) =>
    `“${fileName}” declares no CRS, so it was read as a local grid in metres. Specify its CRS if it has one (--vector-crs).`,
  'vector.latitudeFirst': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has latitude before longitude. Swap its axes (--axis-order yx).`,
  'vector.notLonLat': ({ fileName, crsName }: { fileName: string; crsName: string }) =>
    `“${fileName}” has coordinates that are not longitude and latitude, so it cannot be in ${crsName}. Specify its CRS (--vector-crs).`,
  'vector.needsImage': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is in the pixel coordinates of an image. Specify that image too (--image).`,
  'vector.imageSizeMismatch': ({
    fileName,
    labelledSize,
    imageName,
    imageSize,
  }: {
    fileName: string;
    labelledSize: string;
    imageName: string;
    imageSize: string;
  }) => `“${fileName}” labels an image of ${labelledSize} pixels, but “${imageName}” has ${imageSize}.`,
  'vector.offImage': ({ fileName, imageName, cause }: { fileName: string; imageName: string; cause: string }) =>
    `“${fileName}” lies wholly outside “${imageName}”. ${cause}`,
  'vector.distanceFromImage': ({ kilometres }: { kilometres: number }) =>
    `It is about ${kilometres} km away, so it may be for another image or in another CRS.`,
  'vector.farFromImage': (_: { kilometres: number }) => 'It may be for another image or in another CRS.',
  'vector.suggestedReading': ({
    crsName,
    isSwapped,
    zonePrefix,
  }: {
    crsName?: string;
    isSwapped: boolean;
    zonePrefix?: number | 'remove';
  }) =>
    `Its numbers fit the image ${[crsName && `in ${crsName} (--vector-crs)`, isSwapped && 'with northing or latitude first (--axis-order yx)', zonePrefix && `with the zone number before its eastings ${zonePrefix === 'remove' ? 'removed' : 'added'} (--zone-prefix ${zonePrefix})`].filter(Boolean).join(' and ')}.`,
  'vector.skippedNonPolygons': ({ fileName, count }: { fileName: string; count: number }) =>
    `Skipped ${formatEnglishCount(count, 'feature')} without a polygon in “${fileName}”.`,
  'vector.skippedOffImage': ({ fileName, count }: { fileName: string; count: number }) =>
    `Skipped ${formatEnglishCount(count, 'polygon')} off the image in “${fileName}”.`,
  'vector.skippedEmpty': ({ fileName, count }: { fileName: string; count: number }) =>
    `Skipped ${formatEnglishCount(count, 'polygon')} without any area in “${fileName}”.`,
  'vector.repaired': ({ fileName, count }: { fileName: string; count: number }) =>
    `Repaired ${formatEnglishCount(count, 'polygon')} with crossing or touching edges in “${fileName}”.`,
  'vector.binaryFieldSkipped': ({ fileName, fieldName }: { fileName: string; fieldName: string }) =>
    `Skipped the binary or memo field “${fieldName}” of “${fileName}”.`,
  'vector.invalidCharacter': ({
    formatName,
    fieldName,
    codePoint,
  }: {
    formatName: string;
    fieldName: string;
    codePoint: string;
  }) =>
    `${formatName} cannot hold the character ${codePoint} in the field “${fieldName}”. Remove it, or export GeoJSON.`,
  'vector.projectedForFormat': ({ formatName, crsName }: { formatName: string; crsName: string }) =>
    `${formatName} needs a projected CRS in true metres, so the output is in ${crsName}.`,
  'vector.outsideCrs': ({ crsName }: { crsName: string }) =>
    `The features lie outside ${crsName}. Choose a CRS that covers them.`,
  'vector.needsLonLat': ({ formatName, crsName }: { formatName: string; crsName: string }) =>
    `${formatName} can hold only longitude and latitude, not ${crsName}.`,
  'vector.needsGrid': ({ formatName, crsName }: { formatName: string; crsName: string }) =>
    `${formatName} needs a projected CRS, but ${crsName} is in degrees.`,
  'vector.outOfStorage': () =>
    'The browser has no storage space for the file. Free some disk space, or export from the command line.',
  'geojson.invalidJson': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not valid JSON (${detail}).`,
  'geojson.notGeoJson': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is JSON, but neither GeoJSON nor a LabelMe file.`,
  'geojson.otherFormat': ({ fileName, formatName }: { fileName: string; formatName: string }) =>
    `“${fileName}” is in the ${formatName} format, which Rooftrace does not read as a layer. Export it as GeoJSON or LabelMe.`,
  'kml.invalidXml': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not valid KML (${detail}).`,
  'kml.notKml': ({ fileName }: { fileName: string }) => `“${fileName}” is XML, but not KML.`,
  'geopackage.invalid': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not a GeoPackage with vector layers (${detail}).`,
  'geopackage.missingLog': ({ fileName }: { fileName: string }) =>
    `If “${fileName}” is open in an editor, its latest edits are in “${fileName}-wal”. Close the editor, or choose both files.`,
  'shapefile.missingShp': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is a part of a Shapefile. Choose it together with the .shp.`,
  'shapefile.missingDbf': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has no .dbf. Choose all of a Shapefile’s parts together, or their zip.`,
  'shapefile.notShapefile': ({ fileName }: { fileName: string }) => `“${fileName}” does not have a Shapefile’s header.`,
  'shapefile.invalidShp': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is corrupt, or its .shx belongs to another file (${detail}).`,
  'shapefile.notDbf': ({ fileName }: { fileName: string }) => `“${fileName}” does not have a dBASE table’s header.`,
  'shapefile.invalidMetadata': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not valid XML (${detail}). Delete it, or open the Shapefile without it.`,
  'shapefile.countMismatch': ({
    fileName,
    rowCount,
    shapeCount,
  }: {
    fileName: string;
    rowCount: number;
    shapeCount: number;
  }) =>
    `“${fileName}” has ${formatEnglishCount(rowCount, 'row')} for ${formatEnglishCount(shapeCount, 'shape')}. Choose all the parts of one Shapefile, including its .shx.`,
  'shapefile.fieldNameTruncated': ({ fieldName, shortName }: { fieldName: string; shortName: string }) =>
    `The field “${fieldName}” is “${shortName}” in the Shapefile, with its full name as an alias.`,
  'shapefile.tooManyFields': ({ fieldCount, maxFieldCount }: { fieldCount: number; maxFieldCount: number }) =>
    `A Shapefile holds at most ${maxFieldCount} fields, but there are ${fieldCount}. Export a GeoPackage.`,
  'shapefile.valueTooLong': ({
    fieldName,
    byteCount,
    maxByteCount,
  }: {
    fieldName: string;
    byteCount: number;
    maxByteCount: number;
  }) =>
    `A value of the field “${fieldName}” has ${formatNumber(byteCount)} bytes, but a Shapefile holds ${maxByteCount}. Shorten it, or export a GeoPackage.`,
  'shapefile.characterNotInGbk': ({
    fieldName,
    character,
    codePoint,
  }: {
    fieldName: string;
    character: string;
    codePoint: string;
  }) => `GBK has no “${character}” (${codePoint}), which the field “${fieldName}” contains. Export in UTF-8.`,
  'dxf.unsupportedCharacter': ({ text, codePoint }: { text: string; codePoint: string }) =>
    `DXF cannot hold the character ${codePoint} of “${text}”. Change that text, or export a GeoPackage.`,
  'xlsx.valueTooLong': ({ fieldName, length, maxLength }: { fieldName: string; length: number; maxLength: number }) =>
    `A value of the field “${fieldName}” has ${formatNumber(length)} characters, but an Excel cell holds ${formatNumber(maxLength)}. Shorten it, or export a GeoPackage.`,
  'xlsx.tooManyRows': ({ maxRowCount }: { maxRowCount: number }) =>
    `An Excel sheet holds at most ${formatNumber(maxRowCount)} rows. Export CSV.`,
  'mask.tooManyClasses': ({ classCount, maxClassCount }: { classCount: number; maxClassCount: number }) =>
    `A mask holds at most ${maxClassCount} classes, but there are ${classCount}. Merge some, or export a GeoPackage.`,
  'mask.tooManyValues': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is not a mask: it has as many distinct values as a photograph or an elevation model.`,
  'mask.invalid': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” cannot be read as a mask (${detail}).`,
  'geojson.invalidLabelMe': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not a valid LabelMe file (${detail}).`,

  'format.cassDxf': () => 'For South CASS, with feature codes and corners',

  'dxf.binary': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is a DWG or a binary DXF. Save it from CAD as an ASCII DXF.`,
  'dxf.invalidGroup': ({ fileName, lineNumber }: { fileName: string; lineNumber: number }) =>
    `“${fileName}” is not a valid DXF: line ${lineNumber} should be a group code. Save it from CAD again.`,
  'dxf.truncated': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is truncated: it has no EOF marker. Copy it or save it from CAD again.`,
  'dxf.valueTooLong': ({ text }: { text: string }) =>
    `The value “${text}…” is past the limit of 255 bytes for DXF extended data. Shorten it, or choose another format.`,
  'vector.outsideSourceCrs': ({ crsName }: { crsName: string }) =>
    `The coordinates lie outside ${crsName}, the CRS that the data declares. Check its CRS (--vector-crs), axis order (--axis-order) and zone prefix (--zone-prefix).`,
  'geopackage.fieldRenamed': ({ fieldName, newName }: { fieldName: string; newName: string }) =>
    `The field “${fieldName}” is “${newName}” in the GeoPackage, whose field names must differ in more than case.`,
};
