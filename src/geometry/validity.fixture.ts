import 'jsts/org/locationtech/jts/monkey.js';
import GeoJSONReader from 'jsts/org/locationtech/jts/io/GeoJSONReader.js';
import { toClosedRings } from './polygon.ts';

/** A polygon in JTS, whose rules are those of GEOS and so of QGIS. Tests use it as an independent reference. */
export const toJtsGeometry = (polygon) =>
  new GeoJSONReader().read({ type: 'Polygon', coordinates: toClosedRings(polygon) });
