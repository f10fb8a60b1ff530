import { transformRings } from '../../src/geo/affine.ts';
import { toClosedRings } from '../../src/geometry/polygon.ts';
import { openOrthophoto } from '../../src/raster/orthophoto.ts';

const L_SHAPE = [
  [-1, -1],
  [1, -1],
  [1, 0.5],
  [0.5, 0.5],
  [0.5, 1],
  [-1, 1],
];

/** GeoJSON of `count` L-shaped buildings in a grid that covers the image, with one at the image's centre. */
export async function createBuildingGrid(path, count) {
  const { width, height, placement } = await openOrthophoto({ files: [path] });
  const pitch = Math.sqrt((width * height) / count) * 0.98;
  const [columns, rows] = [width, height].map((side) => 2 * Math.floor(side / pitch / 2 - 0.5) + 1);
  const features = Array.from({ length: count }, (_, i) => {
    const x = width / 2 + ((i % columns) - (columns >> 1)) * pitch;
    const y = height / 2 + (Math.floor(i / columns) - (rows >> 1)) * pitch;
    const ring = L_SHAPE.map(([offsetX, offsetY]) => [x + 0.35 * pitch * offsetX, y + 0.35 * pitch * offsetY]);
    return {
      type: 'Feature',
      properties: { owner: `户主 ${i}` },
      geometry: { type: 'Polygon', coordinates: toClosedRings(transformRings(placement.pixelToCrs, [ring])) },
    };
  });
  return JSON.stringify({
    type: 'FeatureCollection',
    crs: { type: 'name', properties: { name: placement.crs.name } },
    features,
  });
}
