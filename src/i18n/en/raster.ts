export const raster = {
  'image.empty': ({ fileName }: { fileName: string }) => `“${fileName}” is empty. Copy or export it again.`,
  'image.isWebPage': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is a web page, not an image, as a failed download leaves. Download the orthophoto again.`,
  'image.unknownFormat': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is not an image in a supported format. Open the orthophoto as a TIFF, JPEG or PNG.`,
  'image.truncated': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is truncated: it ends before its image data does. Copy or export it again.`,
  'image.corrupt': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is damaged (${detail}). Copy or export it again.`,
  'image.tooLarge': ({ name, width, height, limit }: { name: string; width: number; height: number; limit: number }) =>
    `“${name}” is ${width} × ${height} pixels, past the limit of ${limit} a side. Export it in parts.`,
  'image.jpegOrPngTooLarge': ({ fileName, width, height }: { fileName: string; width: number; height: number }) =>
    `“${fileName}” is ${width} × ${height} pixels, past the limit of 268 megapixels for a JPEG or PNG. Export it as a GeoTIFF, or in parts.`,
  'image.crsMissing': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has coordinates but no CRS that Rooftrace supports. Add its .prj file, or pass --crs, or --pixel-size for a local grid.`,
  'image.notGeoreferenced': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has no georeference. Add its world file, or pass --pixel-size in metres.`,
  'image.outsideCrs': ({ fileName, crsName }: { fileName: string; crsName: string }) =>
    `“${fileName}” has coordinates that do not fit ${crsName}. Check its CRS, and any zone number before its eastings.`,
  'image.projectedCrsRequired': ({ fileName, crsName }: { fileName: string; crsName: string }) =>
    `“${fileName}” cannot be georeferenced by a pixel size in ${crsName}. Give a projected CRS.`,
  'image.originRequired': ({ fileName, crsName }: { fileName: string; crsName: string }) =>
    `“${fileName}” has no coordinates to read in ${crsName}. Give its top left corner too.`,

  'tiff.singleBand': ({ fileName, bitsPerSample }: { fileName: string; bitsPerSample: number }) =>
    `“${fileName}” has one band of ${bitsPerSample}-bit measurements, like an elevation model, and no colours. Open the RGB orthophoto instead.`,
  'tiff.unsupportedColourSpace': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is not in RGB or greyscale. Export it as 8-bit RGB.`,
  'tiff.unsupportedSampleType': ({ fileName, bitsPerSample }: { fileName: string; bitsPerSample: number }) =>
    `“${fileName}” has ${bitsPerSample}-bit samples of an unsupported type. Export it as 8-bit RGB.`,
  'tiff.unsupportedCompression': ({ fileName, codec }: { fileName: string; codec: string }) =>
    `“${fileName}” is compressed with ${codec}, which is not supported. Export it with LZW, Deflate or JPEG.`,
  'tiff.blockTooLarge': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has strips or tiles past the limit of 1 GB each. Export it again with smaller tiles.`,

  'sidecar.corrupt': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is damaged (${detail}). Export it again, or open the image without it.`,
  'sidecar.tooLarge': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is past the limit of 16 MB for a sidecar. Open the image without it.`,
  'sidecar.invalidNumber': ({ fileName, token }: { fileName: string; token: string }) =>
    `“${fileName}” has “${token}” where its transform needs a number. Export it again, or open the image without it.`,
  'sidecar.invalidTransform': ({ fileName }: { fileName: string }) =>
    `“${fileName}” does not hold a transform of six numbers with a non-zero pixel size. Export it again, or open the image without it.`,
  'sidecar.unsupportedCrs': ({ fileName }: { fileName: string }) =>
    `“${fileName}” does not describe a supported coordinate system. Open the image without it, and give an EPSG code or a PROJ string.`,

  'mosaic.noImages': ({ name }: { name: string }) =>
    `“${name}” holds no TIFF, JPEG or PNG. Choose the folder with the orthophoto’s parts.`,
  'mosaic.tooManyParts': ({ name, count, limit }: { name: string; count: number; limit: number }) =>
    `“${name}” has ${count} parts, past the limit of ${limit}. Export it in larger parts.`,
  'mosaic.tooLarge': ({ name, width, height, limit }: { name: string; width: number; height: number; limit: number }) =>
    `“${name}” spans ${width} × ${height} pixels, past the limit of ${limit} a side. Open only adjacent parts.`,
  'mosaic.partNotGeoreferenced': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has no georeference, so it cannot join the other parts. Add its world file, or open it alone.`,
  'mosaic.crsMismatch': ({
    fileName,
    crsName,
    otherFileName,
    otherCrsName,
  }: {
    fileName: string;
    crsName: string;
    otherFileName: string;
    otherCrsName: string;
  }) =>
    `“${fileName}” is in ${crsName}, but “${otherFileName}” is in ${otherCrsName}. Open parts with one coordinate system.`,

  'earlierImage.notGeoreferenced': ({ fileName }: { fileName: string }) =>
    `“${fileName}” has no georeference, so it cannot be overlaid on this image.`,
  'earlierImage.disjoint': ({ fileName }: { fileName: string }) => `“${fileName}” does not overlap this image.`,
};
