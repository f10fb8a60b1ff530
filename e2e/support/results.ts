import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import proj4 from 'proj4';
import { computeIou } from '../../src/geometry/overlay.ts';
import { fromClosedRings, mapPoints } from '../../src/geometry/polygon.ts';

const toSampleCrs = proj4('EPSG:4326', '+proj=utm +zone=47 +datum=WGS84');

export const getFeaturePolygon = ({ geometry }) =>
  fromClosedRings(geometry.coordinates.map((ring) => ring.map((position) => toSampleCrs.forward(position))));

/** The IoU of `polygon`, in the sample's CRS, with a GeoJSON feature. */
export function computeFeatureIou(polygon, feature) {
  const [originX, originY] = polygon[0][0];
  const toLocal = (rings) => mapPoints(rings, ([x, y]) => [x - originX, y - originY]);
  return computeIou(toLocal(polygon), toLocal(getFeaturePolygon(feature)));
}

/** For each polygon, its IoU with the feature that matches it best. */
export const computeBestIous = (polygons, features) =>
  polygons.map((polygon) => Math.max(0, ...features.map((feature) => computeFeatureIou(polygon, feature))));

/** A VOC zip's files, by their paths under its root. */
export async function unzipVoc(bytes) {
  const files = {};
  for (const entry of await new ZipReader(new BlobReader(new Blob([bytes]))).getEntries()) {
    files[entry.filename.replace('VOCdevkit/VOC2012/', '')] = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
  }
  return files;
}
