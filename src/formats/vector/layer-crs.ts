import { composeAffines, createScaling, transformPoint } from '../../geo/affine.ts';
import { type Crs, getMetresPerUnit, isLocalGrid, LOCAL_GRID, LON_LAT } from '../../geo/crs.ts';
import type { Point } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { getUprightToStored } from '../../raster/exif.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { type CoordinateReading, createCoordinateFix } from './coordinate-reading.ts';
import type { RawLayer } from './data.ts';

const SAMPLE_COUNT = 100;

/** One vertex from each of up to 100 features, spread over the layer. */
export function samplePoints({ features }: Pick<RawLayer, 'features'>): Point[] {
  const step = Math.ceil(features.length / SAMPLE_COUNT);
  return features.filter((_, i) => i % step === 0).map(({ polygon }) => polygon[0][0]);
}

const isLonLat = ([x, y]: Point) => Math.abs(x) <= 360 && Math.abs(y) <= 90;

/** The CRS of a layer, and the conversion of its stored numbers to coordinates in that CRS. */
export function resolveLayerCrs(
  fileName: string,
  layer: RawLayer,
  reading: CoordinateReading,
  target: { readonly image?: ImageInfo; readonly crs?: Crs },
): { crs: Crs; fix?: (point: Point) => Point } {
  const { image, crs: targetCrs = image?.placement.crs } = target;
  if (layer.crs === 'pixels') {
    if (!image) throw new RooftraceError('vector.needsImage', { fileName });
    return { crs: image.placement.crs, fix: createPixelFix(fileName, layer, image) };
  }
  const fix = createCoordinateFix(reading);
  const points = samplePoints(layer).map((point) => fix?.(point) ?? point);
  const isGeographic = points.every(isLonLat);
  const isTargetLocal = targetCrs !== undefined && isLocalGrid(targetCrs);
  if (isTargetLocal && !reading.fileCrs && typeof layer.crs === 'string') return { crs: LOCAL_GRID, fix };
  if (!reading.fileCrs && layer.crs === 'unknown') {
    const targetFits = targetCrs && isGeographic === !getMetresPerUnit(targetCrs);
    return { crs: targetFits ? targetCrs : isGeographic ? LON_LAT : LOCAL_GRID, fix };
  }
  const crs = reading.fileCrs ?? (typeof layer.crs === 'string' ? LON_LAT : layer.crs);
  if (isGeographic || getMetresPerUnit(crs)) return { crs, fix };
  if (points.every(([x, y]) => isLonLat([y, x]))) throw new RooftraceError('vector.latitudeFirst', { fileName });
  throw new RooftraceError('vector.notLonLat', { fileName, crsName: crs.name });
}

/** Labels on a resized copy of the image are scaled to it. */
function createPixelFix(fileName: string, { size, followsExif }: RawLayer, image: ImageInfo) {
  const uprightToStored = getUprightToStored(followsExif ? image.exifOrientation : undefined);
  const isTransposed = uprightToStored[1] === 0;
  const [imageWidth, imageHeight] = isTransposed ? [image.height, image.width] : [image.width, image.height];
  const [width, height] = size ?? [imageWidth, imageHeight];
  if (Math.abs(Math.log((width / height) * (imageHeight / imageWidth))) > 0.01) {
    const [labelledSize, imageSize] = [`${width} × ${height}`, `${imageWidth} × ${imageHeight}`];
    throw new RooftraceError('vector.imageSizeMismatch', { fileName, labelledSize, imageName: image.name, imageSize });
  }
  const pixelToCrs = composeAffines(
    createScaling(1 / width, 1 / height),
    uprightToStored,
    createScaling(image.width, image.height),
    image.placement.pixelToCrs,
  );
  return (point: Point) => transformPoint(pixelToCrs, point);
}
