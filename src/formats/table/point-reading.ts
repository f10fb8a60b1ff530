import { invertAffine, transformPoint } from '../../geo/affine.ts';
import { getMetresPerUnit, LON_LAT } from '../../geo/crs.ts';
import { createTransformer, type DatumShift } from '../../geo/transformer.ts';
import type { Point } from '../../geometry/polygon.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { type CoordinateReading, createCoordinateFix } from '../vector/coordinate-reading.ts';
import { listZonePrefixes } from '../vector/suggest-reading.ts';
import { type AngleFormat, parseCoordinate } from './parse-coordinate.ts';
import type { Cell } from './table.ts';

/** A column is given by its index, or by its header or its number from 1 as text. */
export interface PointChoices extends CoordinateReading {
  /** The index -1 numbers the points by row. */
  readonly nameColumn?: number | string;
  readonly eastingColumn?: number | string;
  readonly northingColumn?: number | string;
  readonly angleFormat?: AngleFormat;
}

/** How a table's rows give points. Without `fileCrs`, they are in the image's CRS. */
export interface PointReading extends Pick<PointChoices, 'fileCrs' | 'zonePrefix' | 'angleFormat'> {
  readonly nameColumn: number;
  readonly eastingColumn: number;
  readonly northingColumn: number;
}

type NumberReading = Pick<PointReading, 'fileCrs' | 'zonePrefix' | 'angleFormat'>;

/** A position further from the image's centre than this many degrees cannot be on it. */
const MAX_DISTANCE_DEGREES = 0.5;

/** Returns a function from a row to its position in the image's CRS, if that is within half an image of the image. */
export function createPointReader(image: ImageInfo, reading: Omit<PointReading, 'nameColumn'>, shift?: DatumShift) {
  const { crs, pixelToCrs, centreLonLat } = image.placement;
  const { fileCrs = crs, eastingColumn, northingColumn, angleFormat, zonePrefix } = reading;
  const crsToPixel = invertAffine(pixelToCrs);
  const fix = createCoordinateFix({ zonePrefix });
  const isGeographic = !getMetresPerUnit(fileCrs);
  let reproject: ((point: Point) => Point) | undefined;
  return (row: readonly Cell[]): Point | undefined => {
    const stored: Point = [
      parseCoordinate(row[eastingColumn], angleFormat),
      parseCoordinate(row[northingColumn], angleFormat),
    ];
    const [x, y] = fix?.(stored) ?? stored;
    const isFar =
      isGeographic && !(centreLonLat && Math.hypot(x - centreLonLat[0], y - centreLonLat[1]) < MAX_DISTANCE_DEGREES);
    if (isFar || !Number.isFinite(x + y)) return undefined;
    reproject ??= createTransformer(fileCrs, crs, [x, y], shift);
    const position = reproject([x, y]);
    const [pixelX, pixelY] = transformPoint(crsToPixel, position);
    return Math.abs(pixelX / image.width - 0.5) <= 1 && Math.abs(pixelY / image.height - 0.5) <= 1
      ? position
      : undefined;
  };
}

/** The interpretations of a pair of numbers that agree with `choices`, the most usual first. */
export function listNumberReadings(
  image: ImageInfo,
  { fileCrs, zonePrefix, angleFormat }: PointChoices,
): NumberReading[] {
  return (fileCrs ? [fileCrs] : [undefined, LON_LAT]).flatMap((crs): NumberReading[] => {
    if (getMetresPerUnit(crs ?? image.placement.crs))
      return (zonePrefix ? [zonePrefix] : listZonePrefixes(image)).map((prefix) => ({
        fileCrs: crs,
        zonePrefix: prefix,
      }));
    return (angleFormat ? [angleFormat] : (['decimal', 'packed'] as const)).map((format) => ({
      fileCrs: crs,
      angleFormat: format,
    }));
  });
}

/** Two coordinates as a person types them, in either order, as a position on or near the image. */
export function parsePosition(text: string, image: ImageInfo, shift?: DatumShift): Point | undefined {
  const pairs = [/[;\t]/, /[,，]\s+|\s+/, /[,，]/].map((separator) => text.trim().split(separator));
  const pair =
    pairs.find((cells) => cells.length === 2 && cells.every((cell) => Number.isFinite(parseCoordinate(cell)))) ?? [];
  return listNumberReadings(image, {})
    .values()
    .flatMap((reading) =>
      [0, 1].map((i) => createPointReader(image, { ...reading, eastingColumn: i, northingColumn: 1 - i }, shift)(pair)),
    )
    .find((position) => position !== undefined);
}
