import { orientRings, type Polygon } from '../../geometry/polygon.ts';

/** Eleven decimals of a degree are a micrometre. Coarser rounding could make the sides of a thin notch cross. */
const roundDegrees = (value: number) => (Math.abs(value) <= 360 ? Math.round(value * 1e11) / 1e11 : value);

/** Closed rings with the outer one anticlockwise, as GeoJSON and KML require. */
export const getCoordinates = (polygon: Polygon): number[][][] =>
  orientRings(polygon).map((ring) => {
    const positions = ring.map((point) => [roundDegrees(point[0]), roundDegrees(point[1])]);
    positions.push(positions[0]);
    return positions;
  });
