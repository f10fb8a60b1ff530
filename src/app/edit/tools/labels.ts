import { getDistance, interpolatePoint, type Segment } from '../../../geometry/polygon.ts';

export const formatMetres = (metres: number) => `${metres.toFixed(2)} m`;

export const createLengthLabels = (sides: readonly Segment[]) =>
  sides
    .filter((side) => getDistance(...side) > 0.005)
    .map((side) => ({ position: interpolatePoint(...side, 0.5), text: formatMetres(getDistance(...side)) }));
