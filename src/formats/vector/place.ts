import { invertAffine, transformPoint } from '../../geo/affine.ts';
import { type Crs, isLocalGrid, LON_LAT } from '../../geo/crs.ts';
import { createTransformer, type DatumShift } from '../../geo/transformer.ts';
import { boundsIntersect, getBounds, mapPoints, type Point, type Polygon } from '../../geometry/polygon.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Feature } from '../../survey/shape.ts';
import type { CoordinateReading } from './coordinate-reading.ts';
import type { RawLayer, VectorData } from './data.ts';
import { resolveLayerCrs } from './layer-crs.ts';
import { createValidator, getApproximateScale } from './make-valid.ts';
import type { VectorSource } from './source.ts';
import { measureDistanceToImage, suggestReading } from './suggest-reading.ts';

export interface PlacementOptions extends CoordinateReading {
  /** The image that the file belongs to. The result is in its CRS, without the features that lie off it. */
  readonly image?: ImageInfo;
  readonly keepsOffImageFeatures?: boolean;
  /** Without an image, the CRS of the result. The default is the first layer's. */
  readonly crs?: Crs;
  readonly shift?: DatumShift;
  readonly onWarning?: (warning: Message) => void;
}

/** Converts the layers of a source to valid polygons in one CRS, and reports what it repaired or skipped. */
export function placeLayers({ fileName, layers: allLayers }: VectorSource, options: PlacementOptions = {}): VectorData {
  const { image, shift, onWarning } = options;
  const layers = allLayers.filter(({ features }) => features.length > 0);
  const sources = layers.map((layer) => ({ layer, ...resolveLayerCrs(fileName, layer, options, options) }));
  const crs = image?.placement.crs ?? options.crs ?? sources[0]?.crs ?? LON_LAT;
  const isOnImage = image && createImageTest(image);
  const validator = createValidator(getApproximateScale(crs));
  const counts = { onImage: 0, offImage: 0 };

  const results = sources.map(({ layer, crs: layerCrs, fix }) => {
    if (layer.crs === 'unknown' && !options.fileCrs) {
      if (isLocalGrid(layerCrs) && !isLocalGrid(crs)) throw new RooftraceError('vector.missingCrs', { fileName });
      onWarning?.(
        createMessage(isLocalGrid(layerCrs) ? 'vector.assumedLocalGrid' : 'vector.assumedCrs', {
          fileName,
          crsName: layerCrs.name,
        }),
      );
    }
    const firstPoint = layer.features[0].polygon[0][0];
    const reproject = createTransformer(layerCrs, crs, fix?.(firstPoint) ?? firstPoint, shift);
    const move = fix ? (point: Point) => reproject(fix(point)) : reproject;
    const isInPlace = layerCrs === crs && !fix;
    const movePolygon = (polygon: Polygon) => (isInPlace ? polygon : mapPoints(polygon, move));
    const moved = isInPlace
      ? layer.features
      : layer.features.map((feature) => ({ ...feature, polygon: movePolygon(feature.polygon) }));
    const onImage = isOnImage ? filterWholeFeatures(moved, isOnImage) : moved;
    counts.onImage += onImage.length;
    counts.offImage += options.keepsOffImageFeatures ? 0 : moved.length - onImage.length;
    const features = validator.makeValid(options.keepsOffImageFeatures ? moved : onImage);
    const { name, columns, covered, ignored } = layer;
    return {
      layer: { name, columns, features },
      covered: covered?.map(movePolygon),
      ignored: ignored?.map(movePolygon) ?? [],
    };
  });
  if (image && layers.length > 0 && counts.onImage === 0)
    throw createOffImageError(fileName, layers[0], image, options);

  for (const warning of new Map(
    allLayers.flatMap(({ warnings = [] }) => warnings).map((item) => [JSON.stringify(item), item]),
  ).values())
    onWarning?.(warning);
  const tallies = [
    ['vector.skippedNonPolygons', allLayers.reduce((sum, { skipped }) => sum + skipped, 0)],
    ['vector.skippedOffImage', counts.offImage],
    ['vector.repaired', validator.counts.repaired],
    ['vector.skippedEmpty', validator.counts.dropped],
  ] as const;
  for (const [code, count] of tallies) if (count > 0) onWarning?.(createMessage(code, { fileName, count }));
  const ignored = results.flatMap((result) => result.ignored);
  return {
    crs,
    originalCrs: sources[0]?.crs,
    layers: results.map(({ layer }) => layer),
    covered: results[0]?.covered,
    ...(ignored.length > 0 && { ignored }),
  };
}

function createImageTest({ placement, width, height }: ImageInfo) {
  const crsToPixel = invertAffine(placement.pixelToCrs);
  const frame = { minX: 0, minY: 0, maxX: width, maxY: height };
  return ({ polygon }: Feature) =>
    boundsIntersect(getBounds(polygon[0].map((point) => transformPoint(crsToPixel, point))), frame);
}

/** A multipart feature is kept with all its parts if any of them passes. */
function filterWholeFeatures(features: readonly Feature[], passes: (feature: Feature) => boolean): Feature[] {
  const results = features.map(passes);
  const groups = new Set(features.filter((_, i) => results[i]).map(({ group }) => group));
  return features.filter(({ group }, i) => results[i] || (group !== undefined && groups.has(group)));
}

function createOffImageError(
  fileName: string,
  layer: RawLayer,
  image: ImageInfo,
  options: PlacementOptions,
): RooftraceError {
  const kilometres = Number((measureDistanceToImage(layer, image, options, options.shift) / 1000).toPrecision(2));
  const cause =
    suggestReading(layer, image)?.reason ??
    createMessage(Number.isFinite(kilometres) ? 'vector.distanceFromImage' : 'vector.farFromImage', { kilometres });
  return new RooftraceError('vector.offImage', { fileName, imageName: image.name, cause });
}
