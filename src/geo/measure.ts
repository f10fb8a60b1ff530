import geodesic from 'geographiclib-geodesic';
import type { Position } from './affine.ts';
import { type Crs, createReprojection, getEllipsoid, LON_LAT } from './crs.ts';
import { findLocalDatum } from './datum.ts';
import { formatProjString } from './projection-methods.ts';

/** Returns a function that measures a polygon (outer ring, then holes) on the ellipsoid, in m². */
export function createGeodesicAreaMeasure(crs: Crs): (rings: readonly (readonly Position[])[]) => number {
  const toLonLat = createReprojection(crs, LON_LAT);
  const getRingArea = (ring: readonly Position[]) => {
    const polygon = geodesic.Geodesic.WGS84.Polygon(false);
    for (const [lon, lat] of ring.map(toLonLat)) polygon.AddPoint(lat, lon);
    return Math.abs(polygon.Compute(false, true).area ?? 0);
  };
  return ([outer, ...holes]) => holes.reduce((area, hole) => area - getRingArea(hole), getRingArea(outer));
}

/** A transverse Mercator CRS in metres on the datum of `crs`, with true scale at `position`. */
export function createLocalProjection(crs: Crs, position: Position): Crs {
  const [lon, lat] = createReprojection(crs, LON_LAT)(position);
  const { a, b } = getEllipsoid(crs);
  const options = { proj: 'tmerc', lon_0: lon, lat_0: lat, k: 1, a, b, epsg_datum: findLocalDatum(crs) };
  return { name: 'a local projection', definition: formatProjString(options) };
}

export const getUtmEpsgCode = ([lon, lat]: Position) => (lat < 0 ? 32701 : 32601) + Math.floor(((lon + 540) % 360) / 6);
