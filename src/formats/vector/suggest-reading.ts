import { transformPoint } from '../../geo/affine.ts';
import { isLocalGrid, LON_LAT } from '../../geo/crs.ts';
import { createTransformer, type DatumShift } from '../../geo/transformer.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { type CoordinateReading, getZonePrefix } from './coordinate-reading.ts';
import type { RawLayer } from './data.ts';
import { resolveLayerCrs, samplePoints } from './layer-crs.ts';

/** A layer within this distance of the image is in the right coordinates, whether or not it overlaps it. */
const MAX_DISTANCE_METRES = 30_000;

/** The distance in metres from the image's centre to the nearest sampled feature. Infinite if `reading` is impossible. */
export function measureDistanceToImage(
  layer: RawLayer,
  image: ImageInfo,
  reading: CoordinateReading,
  shift?: DatumShift,
): number {
  try {
    const { crs, fix } = resolveLayerCrs('', layer, reading, { image });
    const points = samplePoints(layer).map((point) => fix?.(point) ?? point);
    // A datum shift is far smaller than the distances that matter here.
    const move = createTransformer(crs, image.placement.crs, points[0], shift ?? [0, 0, 0]);
    const distances = points.map((point) => Math.hypot(...transformPoint(image.placement.crsToGround, move(point))));
    return Math.min(Infinity, ...distances.filter(Number.isFinite));
  } catch {
    return Infinity;
  }
}

/** No change, and then the change that would give eastings the image's zone number, or its lack of one. */
export function listZonePrefixes({ placement, width, height }: ImageInfo): CoordinateReading['zonePrefix'][] {
  const imageZone = getZonePrefix(transformPoint(placement.pixelToCrs, [width / 2, height / 2])[0]);
  return isLocalGrid(placement.crs) ? [undefined] : [undefined, imageZone > 0 ? imageZone : 'remove'];
}

/** The readings that could explain numbers that miss an image, the smallest change first. */
const listReadings = (image: ImageInfo): CoordinateReading[] =>
  [undefined, image.placement.crs, LON_LAT].flatMap((fileCrs) =>
    listZonePrefixes(image).flatMap((zonePrefix) =>
      (['xy', 'yx'] as const).map((axisOrder) => ({ fileCrs, zonePrefix, axisOrder })),
    ),
  );

/** A reading that brings a distant layer to the image, with its reason. Undefined if the layer is near, or none does. */
export function suggestReading(
  layer: RawLayer,
  image: ImageInfo,
): { reading: CoordinateReading; reason: Message } | undefined {
  if (layer.crs === 'pixels') return undefined;
  const reading = listReadings(image).find(
    (candidate) => measureDistanceToImage(layer, image, candidate) < MAX_DISTANCE_METRES,
  );
  const reason = reading && describeReading(reading);
  return reason && { reading, reason };
}

function describeReading({ fileCrs, axisOrder, zonePrefix }: CoordinateReading): Message | undefined {
  if (!fileCrs && axisOrder !== 'yx' && zonePrefix === undefined) return undefined;
  return createMessage('vector.suggestedReading', {
    crsName: fileCrs?.name,
    isSwapped: axisOrder === 'yx',
    zonePrefix,
  });
}
