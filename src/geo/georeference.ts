import geodesic from 'geographiclib-geodesic';
import {
  type Affine,
  composeAffines,
  createTranslation,
  invertAffine,
  type Position,
  transformPoint,
} from './affine.ts';
import { type Crs, createReprojection, LON_LAT } from './crs.ts';

/** Position of an image on the Earth or on a local grid. It is structured-cloneable, and stored in surveys. */
export interface Georeference {
  readonly crs: Crs;
  readonly pixelToCrs: Affine;
  /** Maps CRS coordinates to metres east and north of a point in the image, where lengths and angles are true. */
  readonly crsToGround: Affine;
  /** Null on a local grid. */
  readonly centreLonLat: Position | null;
}

export function createGeoreference(
  size: { width: number; height: number },
  pixelToCrs: Affine,
  crs: Crs,
): Georeference {
  const toLonLat = createReprojection(crs, LON_LAT);
  const [x, y] = [size.width / 2, size.height / 2];
  const centreLonLat = toLonLat(transformPoint(pixelToCrs, [x, y]));
  // Far outside its zone, a projection does not round-trip.
  const roundTrip = transformPoint(invertAffine(pixelToCrs), createReprojection(LON_LAT, crs)(centreLonLat));
  if (!(Math.abs(centreLonLat[1]) <= 90 && Math.hypot(roundTrip[0] - x, roundTrip[1] - y) < 100))
    throw new Error('the image centre is outside the domain of the CRS');
  const measureGroundStep = (dx: number, dy: number) => {
    // A long baseline makes the projection's rounding error negligible.
    const baselinePixels = 64;
    const [lon, lat] = toLonLat(transformPoint(pixelToCrs, [x + dx * baselinePixels, y + dy * baselinePixels]));
    const { s12 = NaN, azi1 = NaN } = geodesic.Geodesic.WGS84.Inverse(centreLonLat[1], centreLonLat[0], lat, lon);
    const azimuth = (azi1 * Math.PI) / 180;
    return [(s12 * Math.sin(azimuth)) / baselinePixels, (s12 * Math.cos(azimuth)) / baselinePixels];
  };
  const [columnStep, rowStep] = [measureGroundStep(1, 0), measureGroundStep(0, 1)];
  const pixelToGround = composeAffines(createTranslation(-x, -y), [
    0,
    columnStep[0],
    rowStep[0],
    0,
    columnStep[1],
    rowStep[1],
  ]);
  return { crs, pixelToCrs, centreLonLat, crsToGround: composeAffines(invertAffine(pixelToCrs), pixelToGround) };
}

export const getPixelToGround = ({ pixelToCrs, crsToGround }: Georeference) => composeAffines(pixelToCrs, crsToGround);
