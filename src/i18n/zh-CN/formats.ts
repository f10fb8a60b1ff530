import type { formats as english } from '../en/formats.ts';
import { formatNumber } from '../numbers.ts';
export const formats: typeof english = {
  'format.geopackage': () => '单个文件，供 QGIS 或 ArcGIS 使用',
  'format.shapefile': () => '适用于各种 GIS，UTF-8 或 GBK 编码',
  'format.geojson': () => '供网络地图和脚本使用',
  'format.kml': () => '供 Google Earth 使用',
  'format.dxf': () => '供 CAD 使用，带注记',
  'format.xlsx': () => '编号、户主、面积和角点坐标',
  'format.csv': () => '同一表格的文本形式',
  'vector.emptyFile': ({ fileName }) => `“${fileName}”是空文件。请重新复制或导出。`,
  'vector.fileTooLarge': ({ fileName, maxMegabytes }) =>
    `“${fileName}”超过 ${maxMegabytes} MB 的上限。请裁剪到所需范围。`,
  'vector.truncatedFile': ({ fileName, declaredBytes, actualBytes }) =>
    `“${fileName}”不完整：文件头声明 ${formatNumber(declaredBytes)} 字节，实际只有 ${formatNumber(actualBytes)} 字节。`,
  'text.unknownEncoding': ({ fileName, encoding }) =>
    `无法用未知编码“${encoding}”读取“${fileName}”。请选择 utf-8、gbk 或 windows-1252 等编码（--input-encoding）。`,
  'text.invalidBytes': ({ fileName, encoding }) =>
    `“${fileName}”不是有效的 ${encoding} 文本。请选择它的编码（--input-encoding），例如中文 Windows 的 gbk、“Unicode 文本”的 utf-16le 或 windows-1252。`,
  'zip.invalid': ({ fileName, detail }) => `“${fileName}”不是有效的 zip 文件（${detail}）。`,
  'zip.tooLarge': ({ fileName, maxMegabytes }) =>
    `“${fileName}”解压后超过 ${maxMegabytes} MB 的上限。请裁剪到所需范围。`,
  'zip.noVectorFile': ({ fileName }) => `“${fileName}”中没有 Shapefile、KML、GeoPackage 或 GeoJSON。`,
  'vector.unsupportedInput': ({ fileName, extensions }) =>
    `“${fileName}”不是 Rooftrace 能读取的矢量格式：${extensions}。`,
  'vector.unsupportedOutput': ({ fileName, extensions }) =>
    `“${fileName}”不是 Rooftrace 能写出的矢量格式。扩展名必须是 ${extensions} 之一。`,
  'vector.invalidGeometry': ({ fileName, featureNumber }) =>
    `“${fileName}”的第 ${featureNumber} 个要素的几何格式有误。`,
  'vector.unknownCrs': ({ fileName, crsText }) =>
    `“${fileName}”声明了未知的坐标系“${crsText}”。请指定它的坐标系（--vector-crs）。`,
  'vector.missingCrs': ({ fileName }) =>
    `“${fileName}”没有声明坐标系，其坐标也不是经纬度。请指定它的坐标系（--vector-crs）。`,
  'vector.assumedCrs': ({ fileName, crsName }) =>
    `“${fileName}”没有声明坐标系。${crsName} 是推测的，如有误请另行指定（--vector-crs）。`,
  'vector.assumedLocalGrid': ({ fileName }) =>
    `“${fileName}”没有声明坐标系，已按以米为单位的独立坐标系读取。如有坐标系请指定（--vector-crs）。`,
  'vector.latitudeFirst': ({ fileName }) => `“${fileName}”的纬度在经度之前。请交换坐标轴（--axis-order yx）。`,
  'vector.notLonLat': ({ fileName, crsName }) =>
    `“${fileName}”的坐标不是经纬度，不可能属于 ${crsName}。请指定它的坐标系（--vector-crs）。`,
  'vector.needsImage': ({ fileName }) => `“${fileName}”使用影像的像素坐标。请同时指定该影像（--image）。`,
  'vector.imageSizeMismatch': ({ fileName, labelledSize, imageName, imageSize }) =>
    `“${fileName}”标注的影像为 ${labelledSize} 像素，而“${imageName}”为 ${imageSize} 像素。`,
  'vector.offImage': ({ fileName, imageName, cause }) => `“${fileName}”完全位于“${imageName}”之外。${cause}`,
  'vector.distanceFromImage': ({ kilometres }) => `它相距约 ${kilometres} km，可能属于另一幅影像或另一坐标系。`,
  'vector.farFromImage': () => '它可能属于另一幅影像或另一坐标系。',
  'vector.suggestedReading': ({ crsName, isSwapped, zonePrefix }) =>
    `按以下方式读取时，它的坐标与影像吻合：${[crsName && `坐标系为 ${crsName}（--vector-crs）`, isSwapped && '北坐标或纬度在前（--axis-order yx）', zonePrefix && `${zonePrefix === 'remove' ? '去掉' : '加上'}东坐标前的带号（--zone-prefix ${zonePrefix}）`].filter(Boolean).join('，')}。`,
  'vector.skippedNonPolygons': ({ fileName, count }) =>
    `已跳过“${fileName}”中 ${formatNumber(count)} 个不含多边形的要素。`,
  'vector.skippedOffImage': ({ fileName, count }) =>
    `已跳过“${fileName}”中 ${formatNumber(count)} 个位于影像之外的多边形。`,
  'vector.skippedEmpty': ({ fileName, count }) => `已跳过“${fileName}”中 ${formatNumber(count)} 个没有面积的多边形。`,
  'vector.repaired': ({ fileName, count }) => `已修复“${fileName}”中 ${formatNumber(count)} 个边线交叉或相接的多边形。`,
  'vector.binaryFieldSkipped': ({ fileName, fieldName }) => `已跳过“${fileName}”的二进制或备注字段“${fieldName}”。`,
  'vector.invalidCharacter': ({ formatName, fieldName, codePoint }) =>
    `${formatName} 无法保存字段“${fieldName}”中的字符 ${codePoint}。请删除该字符，或导出为 GeoJSON。`,
  'vector.projectedForFormat': ({ formatName, crsName }) =>
    `${formatName} 需要以实际米数计量的投影坐标系，因此输出采用 ${crsName}。`,
  'vector.outsideCrs': ({ crsName }) => `要素位于 ${crsName} 的范围之外。请选择能覆盖它们的坐标系。`,
  'vector.needsLonLat': ({ formatName, crsName }) => `${formatName} 只能保存经纬度，不能保存 ${crsName}。`,
  'vector.needsGrid': ({ formatName, crsName }) => `${formatName} 需要投影坐标系，而 ${crsName} 以度为单位。`,
  'vector.outOfStorage': () => '浏览器没有足够空间保存该文件。请释放磁盘空间，或用命令行导出。',
  'geojson.invalidJson': ({ fileName, detail }) => `“${fileName}”不是有效的 JSON（${detail}）。`,
  'geojson.notGeoJson': ({ fileName }) => `“${fileName}”是 JSON，但既不是 GeoJSON 也不是 LabelMe 文件。`,
  'geojson.otherFormat': ({ fileName, formatName }) =>
    `“${fileName}”是 ${formatName} 格式，Rooftrace 不能将其作为图层读取。请导出为 GeoJSON 或 LabelMe。`,
  'kml.invalidXml': ({ fileName, detail }) => `“${fileName}”不是有效的 KML（${detail}）。`,
  'kml.notKml': ({ fileName }) => `“${fileName}”是 XML，但不是 KML。`,
  'geopackage.invalid': ({ fileName, detail }) => `“${fileName}”不是含矢量图层的 GeoPackage（${detail}）。`,
  'geopackage.missingLog': ({ fileName }) =>
    `如果“${fileName}”正在编辑器中打开，最新的修改保存在“${fileName}-wal”中。请关闭编辑器，或同时选择这两个文件。`,
  'shapefile.missingShp': ({ fileName }) => `“${fileName}”是 Shapefile 的一部分。请与 .shp 一起选择。`,
  'shapefile.missingDbf': ({ fileName }) => `“${fileName}”缺少 .dbf。请同时选择 Shapefile 的所有文件，或它们的 zip。`,
  'shapefile.notShapefile': ({ fileName }) => `“${fileName}”没有 Shapefile 的文件头。`,
  'shapefile.invalidShp': ({ fileName, detail }) => `“${fileName}”已损坏，或其 .shx 属于另一个文件（${detail}）。`,
  'shapefile.notDbf': ({ fileName }) => `“${fileName}”没有 dBASE 表的文件头。`,
  'shapefile.invalidMetadata': ({ fileName, detail }) =>
    `“${fileName}”不是有效的 XML（${detail}）。请删除它，或打开 Shapefile 时不要选它。`,
  'shapefile.countMismatch': ({ fileName, rowCount, shapeCount }) =>
    `“${fileName}”有 ${rowCount} 行，而图形有 ${shapeCount} 个。请选择同一 Shapefile 的所有文件，包括 .shx。`,
  'shapefile.fieldNameTruncated': ({ fieldName, shortName }) =>
    `字段“${fieldName}”在 Shapefile 中为“${shortName}”，全名保存为别名。`,
  'shapefile.tooManyFields': ({ fieldCount, maxFieldCount }) =>
    `Shapefile 最多容纳 ${maxFieldCount} 个字段，而现有 ${fieldCount} 个。请导出为 GeoPackage。`,
  'shapefile.valueTooLong': ({ fieldName, byteCount, maxByteCount }) =>
    `字段“${fieldName}”的一个值有 ${formatNumber(byteCount)} 字节，而 Shapefile 只能容纳 ${maxByteCount} 字节。请缩短它，或导出为 GeoPackage。`,
  'shapefile.characterNotInGbk': ({ fieldName, character, codePoint }) =>
    `GBK 中没有字段“${fieldName}”所含的“${character}”（${codePoint}）。请用 UTF-8 导出。`,
  'dxf.unsupportedCharacter': ({ text, codePoint }) =>
    `DXF 无法保存“${text}”中的字符 ${codePoint}。请修改该文字，或导出为 GeoPackage。`,
  'xlsx.valueTooLong': ({ fieldName, length, maxLength }) =>
    `字段“${fieldName}”的一个值有 ${formatNumber(length)} 个字符，而 Excel 单元格只能容纳 ${formatNumber(maxLength)} 个。请缩短它，或导出为 GeoPackage。`,
  'xlsx.tooManyRows': ({ maxRowCount }) => `Excel 工作表最多容纳 ${formatNumber(maxRowCount)} 行。请导出为 CSV。`,
  'mask.tooManyClasses': ({ classCount, maxClassCount }) =>
    `掩膜最多容纳 ${maxClassCount} 个类别，而现有 ${classCount} 个。请合并一些类别，或导出为 GeoPackage。`,
  'mask.tooManyValues': ({ fileName }) => `“${fileName}”不是掩膜：它的取值像照片或高程模型一样多。`,
  'mask.invalid': ({ fileName, detail }) => `无法将“${fileName}”作为掩膜读取（${detail}）。`,
  'geojson.invalidLabelMe': ({ fileName, detail }) => `“${fileName}”不是有效的 LabelMe 文件（${detail}）。`,

  'format.cassDxf': () => '供南方 CASS 使用，含地物编码和界址点',

  'dxf.binary': ({ fileName }) => `“${fileName}”是 DWG 或二进制 DXF。请在 CAD 中另存为 ASCII 格式的 DXF。`,
  'dxf.invalidGroup': ({ fileName, lineNumber }) =>
    `“${fileName}”不是有效的 DXF：第 ${lineNumber} 行应为组码。请在 CAD 中重新保存。`,
  'dxf.truncated': ({ fileName }) => `“${fileName}”不完整：缺少 EOF 标记。请重新复制，或在 CAD 中重新保存。`,
  'dxf.valueTooLong': ({ text }) => `值“${text}…”超过 DXF 扩展数据 255 字节的上限。请缩短，或选择其他格式。`,
  'vector.outsideSourceCrs': ({ crsName }) =>
    `坐标位于数据所声明的 ${crsName} 的范围之外。请检查坐标系（--vector-crs）、坐标轴顺序（--axis-order）和带号（--zone-prefix）。`,
  'geopackage.fieldRenamed': ({ fieldName, newName }) =>
    `字段“${fieldName}”在 GeoPackage 中为“${newName}”，因为字段名不能仅大小写不同。`,
};
