import { createLocalClipper, type LocalClipper } from '../../geometry/local-clip.ts';
import { computeSum } from '../../geometry/numbers.ts';
import { getTotalArea, intersect, offsetPolygons, subtract } from '../../geometry/overlay.ts';
import { getArea, getBounds, type Polygon } from '../../geometry/polygon.ts';
import { indexShapes } from '../../geometry/polygon-index.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { roundTo } from '../features.ts';
import type { Feature } from '../shape.ts';
import { type Comparison, createFinding, type Finding, getBuildingName, getFeatureName } from './finding.ts';
import { parsePermittedArea } from './permitted-area.ts';

export interface ParcelOptions {
  /** A strip of roof up to this width in metres is an eave or a positional error. */
  readonly tolerance: number;
  /** The parcels' field of identifiers. Without it, parcels are numbered in file order. */
  readonly idField?: string;
  /** The parcels' field of permitted areas in m². Without it, areas are not checked. */
  readonly permitField?: string;
}

interface Parcel {
  readonly name: string | number;
  /** The polygons of a multipart feature. */
  readonly parts: readonly Feature[];
  readonly clipLand: LocalClipper;
  /** Area of each roof on the parcel, in m². */
  readonly roofAreas: number[];
}

/** Relative accuracy of a traced roof's area. */
const AREA_TOLERANCE = 0.05;

export function compareWithParcels(
  buildings: readonly Feature[],
  parcelFeatures: readonly Feature[],
  { tolerance, idField, permitField }: ParcelOptions,
): Comparison {
  const parcels = [...Map.groupBy(parcelFeatures, (feature) => feature.group ?? feature).values()].map(
    (parts, index): Parcel => ({
      name: getFeatureName(parts[0], index, idField),
      parts,
      clipLand: createLocalClipper(parts.map(({ polygon }) => polygon)),
      roofAreas: [],
    }),
  );
  const searchParts = indexShapes(
    parcels.flatMap((parcel) => parcel.parts.map(({ polygon }) => ({ polygon, parcel }))),
  );
  const exceedsTolerance = (polygons: Polygon[]) =>
    polygons.length > 0 && offsetPolygons(polygons, -tolerance / 2).length > 0;

  const boundaryFindings = buildings.flatMap((building, index): Finding[] => {
    const { polygon } = building;
    const bounds = getBounds(polygon[0]);
    const overlaps = [...new Set(searchParts(bounds).map(({ parcel }) => parcel))]
      .map((parcel) => ({ parcel, shared: intersect([polygon], parcel.clipLand(bounds)) }))
      .filter(({ shared }) => getTotalArea(shared) > getArea(polygon) / 2 || exceedsTolerance(shared))
      .sort((a, b) => getTotalArea(b.shared) - getTotalArea(a.shared));
    for (const { parcel, shared } of overlaps) parcel.roofAreas.push(getTotalArea(shared));
    const outside = subtract([polygon], overlaps[0]?.parcel.clipLand(bounds) ?? []);
    if (overlaps.length > 0 && !exceedsTolerance(outside)) return [];
    const attributes = {
      building: getBuildingName(building, index),
      ...(overlaps.length > 0 && { parcel: overlaps.map(({ parcel }) => parcel.name).join('; ') }),
      excess_m2: roundTo(getTotalArea(outside), 2),
    };
    return [createFinding(overlaps.length > 0 ? 'acrossBoundary' : 'noParcel', { polygon, attributes })];
  });

  const areaFindings = permitField ? parcels.flatMap((parcel) => checkPermittedArea(parcel, permitField)) : [];
  const all = parcels.flatMap(({ parts, roofAreas }) => {
    const totals = { buildings: roofAreas.length, roof_m2: roundTo(computeSum(roofAreas), 2) };
    return parts.map((part) => ({ ...part, attributes: { ...part.attributes, ...totals } }));
  });
  return { findings: [...boundaryFindings, ...areaFindings], all };
}

function checkPermittedArea({ name, parts: [{ polygon, attributes }], roofAreas }: Parcel, field: string): Finding[] {
  const permittedArea = parsePermittedArea(attributes[field]);
  if (Number.isNaN(permittedArea)) {
    throw new RooftraceError('findings.invalidPermit', {
      parcel: String(name),
      field,
      text: String(attributes[field]),
    });
  }
  const roofArea = computeSum(roofAreas);
  if (permittedArea === undefined || roofArea <= permittedArea * (1 + AREA_TOLERANCE)) return [];
  const excess = { parcel: name, excess_m2: roundTo(roofArea - permittedArea, 2) };
  return [createFinding('overPermit', { polygon, attributes: excess })];
}
