import type { Affine } from '../geo/affine.ts';
import { mapPoints, type Point, type Polygon } from '../geometry/polygon.ts';
import type { Settings } from './settings.ts';
import type { Eave, LayerName, Shape } from './shape.ts';
import { getVersion } from './versions.ts';

/** A survey as plain data. */
export interface SurveyContent {
  readonly shapes: readonly Shape[];
  /** The highest number that each layer has allocated. */
  readonly lastNumbers: Record<LayerName, number>;
  readonly settings: Settings;
}

type PointTransform = (point: Point) => Point;

/**
 * Transforms all coordinates. `transformTraced` applies to what was traced on the image, and `transformSurveyed` to
 * GNSS points and reference layers. They differ when the image's georeference is corrected.
 */
export function transformContent(
  { shapes, lastNumbers, settings }: SurveyContent,
  transformTraced: PointTransform,
  transformSurveyed = transformTraced,
): SurveyContent {
  const mapTraced = (polygon: Polygon) => mapPoints(polygon, transformTraced);
  const mapSurveyed = (polygon: Polygon) => mapPoints(polygon, transformSurveyed);
  return {
    shapes: shapes.map((shape) => transformShape(shape, transformTraced)),
    lastNumbers,
    settings: {
      ...settings,
      workArea: settings.workArea.map(mapTraced),
      reviewed: settings.reviewed.map(mapTraced),
      ignored: settings.ignored.map(mapTraced),
      points: settings.points.map((point) => ({ ...point, at: transformSurveyed(point.at) })),
      references: settings.references.map((layer) => ({
        ...layer,
        features: layer.features.map((feature) => ({ ...feature, polygon: mapSurveyed(feature.polygon) })),
        covered: layer.covered?.map(mapSurveyed),
      })),
      detection: null,
    },
  };
}

/** An image without a position gets a grid that starts at x = 0. Nothing was surveyed in such a grid. */
export const hasArbitraryOrigin = (pixelToCrs: Affine) => pixelToCrs[0] === 0;

export const transformEaves = (eaves: readonly Eave[], transform: PointTransform) =>
  eaves.map(({ edge: [from, to], width }): Eave => ({ edge: [transform(from), transform(to)], width }));

function transformShape(shape: Shape, transform: PointTransform): Shape {
  const { polygon, eaves, versions, conflicts } = shape;
  const transformRegister = (key: string, value: unknown) => {
    if (key === 'polygon') return mapPoints(value as Polygon, transform);
    return key === 'eaves' && value ? transformEaves(value as Eave[], transform) : value;
  };
  const transformedConflicts = Object.entries(conflicts ?? {}).map(([key, candidates]) => [
    key,
    candidates.map((candidate) => ({ ...candidate, value: transformRegister(key, candidate.value) })),
  ]);
  return {
    ...shape,
    polygon: mapPoints(polygon, transform),
    // An implicit version derives from the coordinates, so it is made explicit before they change.
    versions: { ...versions, polygon: getVersion(versions, 'polygon', polygon) },
    ...(eaves && { eaves: transformEaves(eaves, transform) }),
    ...(conflicts && { conflicts: Object.fromEntries(transformedConflicts) }),
  };
}
