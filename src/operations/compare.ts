import type { Layer } from '../formats/vector/data.ts';
import { boundsIntersect, getUnionBounds, mapPoints, type Polygon } from '../geometry/polygon.ts';
import { RooftraceError } from '../i18n/error.ts';
import { compareWithEarlier } from '../survey/findings/changes.ts';
import type { Finding } from '../survey/findings/finding.ts';
import { compareWithParcels } from '../survey/findings/parcels.ts';
import type { ReferenceLayer } from '../survey/settings.ts';
import { isBuilding } from '../survey/shape.ts';
import { createMetricFrame, transformFeatures } from './metric-frame.ts';
import { guessParcelFields } from './parcel-fields.ts';
import { listFeatures, readSource, type Source } from './source.ts';

/** All coordinates are in the CRS of `source`. */
export interface CompareOptions {
  readonly source: Source;
  readonly kind: 'parcels' | 'earlier';
  readonly reference: ReferenceLayer;
  /** The width in metres below which a strip does not count. */
  readonly tolerance: number;
  /** The parcels' field of identifiers. Undefined guesses it by name, and an empty string numbers the parcels. */
  readonly idField?: string;
  /** The parcels' field of permitted areas. Undefined guesses it by name, and an empty string checks no areas. */
  readonly permitField?: string;
  /** Overrides the ground that `source` covers. */
  readonly covered?: readonly Polygon[];
  /** The ground that a survey without a work area covers. */
  readonly imageCoverage?: readonly Polygon[];
}

export interface CompareResult {
  readonly findings: readonly Finding[];
  /** For export. */
  readonly layers: readonly Layer[];
  /** The fields that were used, if any. */
  readonly idField?: string;
  readonly permitField?: string;
  /** The offset between the two surveys that was compensated, in metres. */
  readonly shift?: number;
}

export async function compareBuildings(options: CompareOptions): Promise<CompareResult> {
  const { source, reference, tolerance } = options;
  const data = readSource(source);
  const sourceBuildings = listFeatures(data).filter(isBuilding);
  const origin = (sourceBuildings[0] ?? reference.features[0])?.polygon[0][0] ?? [0, 0];
  const { toMetres, toCrs } = createMetricFrame(data, origin);
  const buildings = transformFeatures(sourceBuildings, toMetres);
  const others = transformFeatures(reference.features, toMetres);

  if (options.kind === 'parcels') {
    const [buildingBounds, parcelBounds] = [buildings, others].map((features) =>
      getUnionBounds(features.map(({ polygon }) => polygon)),
    );
    if (buildings.length > 0 && !boundsIntersect(buildingBounds, parcelBounds)) {
      throw new RooftraceError('compare.distantParcels', { layerName: reference.name });
    }
    const fields = resolveParcelFields(options);
    const comparison = compareWithParcels(buildings, others, { tolerance, ...fields });
    const findings = transformFeatures(comparison.findings, toCrs);
    const layers = [
      { name: 'findings', features: findings },
      { name: 'parcels', features: transformFeatures(comparison.all, toCrs) },
    ];
    return { findings, layers, ...fields };
  }

  const [covered, coveredEarlier] = [options.covered ?? data.covered ?? options.imageCoverage, reference.covered].map(
    (polygons) => polygons?.map((polygon) => mapPoints(polygon, toMetres)),
  );
  const comparison = compareWithEarlier(buildings, others.filter(isBuilding), { tolerance, covered, coveredEarlier });
  return {
    findings: transformFeatures(comparison.findings, toCrs),
    layers: [{ name: 'changes', features: transformFeatures(comparison.all, toCrs) }],
    shift: Math.hypot(...comparison.shift),
  };
}

function resolveParcelFields({ reference, idField, permitField }: CompareOptions) {
  const { fieldNames, ...guess } = guessParcelFields(reference.features);
  const field = [idField, permitField].find((name) => name && !fieldNames.includes(name));
  if (field) throw new RooftraceError('source.unknownField', { fileName: reference.name, field, fieldNames });
  return {
    idField: (idField ?? guess.idField) || undefined,
    permitField: (permitField ?? guess.permitField) || undefined,
  };
}
