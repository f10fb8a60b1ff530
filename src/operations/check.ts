import { findGaps, findMembershipIssues, findOverlaps, findSlivers } from '../deliverables/checks/geometry-checks.ts';
import type { CheckedShape, Issue } from '../deliverables/checks/issue.ts';
import {
  findAreasOverPermit,
  findDuplicateValues,
  findMissingValues,
  findUnreviewedShapes,
} from '../deliverables/checks/value-checks.ts';
import { mapPoints } from '../geometry/polygon.ts';
import { findRoleField, getFieldRole } from '../survey/field-roles.ts';
import { getLayerFields } from '../survey/fields.ts';
import { getFootprint } from '../survey/footprint.ts';
import { isBuilding, LAYER_NAMES } from '../survey/shape.ts';
import { Survey } from '../survey/survey.ts';
import { createDeliveryFrame } from './delivery-frame.ts';
import { transformFeatures } from './metric-frame.ts';
import { isSurveySource, listFeatures, type Source, type SurveySource } from './source.ts';

export interface CheckOptions {
  readonly source: Source;
  /** Further fields that every homestead, or without homesteads every building, must have. */
  readonly requiredFields?: readonly string[];
  /** Limits the listed issues, but not their counts. */
  readonly maxIssuesPerKind?: number;
}

export interface CheckResult {
  /** By kind, with locations in the source's CRS. */
  readonly issues: readonly Issue[];
  readonly openCount: number;
  readonly waivedCount: number;
}

function listSurveyShapes({ georeference, content }: SurveySource): CheckedShape[] {
  const survey = new Survey(georeference.crsToGround, content);
  return LAYER_NAMES.flatMap((layer) => survey.listShown(layer)).map((shape) => {
    const { layer, id, number, group, status, conflicts, homesteadId } = shape;
    const footprint = layer === 'buildings' ? getFootprint(survey, shape) : undefined;
    const homestead = homesteadId === undefined ? undefined : survey.get('homesteads', homesteadId);
    return {
      layer,
      id,
      group,
      number: String(number),
      polygon: footprint ? survey.toCrs(footprint) : shape.polygon,
      attributes: { id: number, status, ...(conflicts && { conflict: true }), ...shape.attributes },
      isAssigned: homestead && survey.isShown(homestead),
    };
  });
}

function listShapes(source: Source): CheckedShape[] {
  if (isSurveySource(source)) return listSurveyShapes(source);
  return listFeatures(source).map((feature, index) => ({
    ...feature,
    layer: isBuilding(feature) ? 'buildings' : 'homesteads',
    id: index,
    number: String(feature.attributes.id ?? index + 1),
  }));
}

const listFieldNames = (shapes: readonly CheckedShape[]) => [
  ...new Set(shapes.flatMap(({ attributes }) => Object.keys(attributes))),
];

export async function checkSource({
  source,
  requiredFields = [],
  maxIssuesPerKind,
}: CheckOptions): Promise<CheckResult> {
  const sourceShapes = listShapes(source);
  if (sourceShapes.length === 0) return { issues: [], openCount: 0, waivedCount: 0 };
  const { frame } = createDeliveryFrame(
    isSurveySource(source) ? source.georeference : source,
    sourceShapes[0].polygon[0][0],
    {},
  );
  const shapes = transformFeatures(sourceShapes, frame.toMetres);
  const [buildings, homesteads] = LAYER_NAMES.map((name) => shapes.filter(({ layer }) => layer === name));

  const parcels = homesteads.length > 0 ? homesteads : buildings;
  const definedFields =
    isSurveySource(source) && parcels === homesteads
      ? getLayerFields(source.content.settings.fields, 'homesteads')
      : [];
  const fieldNames = [...definedFields.map(({ name }) => name), ...listFieldNames(parcels)];
  const identityFields = (['code', 'owner'] as const).flatMap((role) => findRoleField(fieldNames, role) ?? []);
  // One household may have one homestead, and any number of buildings.
  const uniqueRoles = parcels === homesteads ? ['code', 'idNumber'] : ['code'];
  const uniqueFields = new Set(fieldNames.filter((name) => uniqueRoles.includes(getFieldRole(name) ?? '')));

  const issues = [
    ...findOverlaps(homesteads),
    ...findOverlaps(buildings),
    ...findGaps(homesteads),
    ...findSlivers(shapes),
    ...(homesteads.length > 0 ? findMembershipIssues(buildings, homesteads) : []),
    ...findMissingValues(parcels, [...new Set([...identityFields, ...requiredFields])]),
    ...findDuplicateValues(parcels, [...uniqueFields]),
    ...[homesteads, buildings].flatMap((layer) => [...findDuplicateValues(layer, ['id'])]),
    ...findAreasOverPermit(parcels),
    ...findUnreviewedShapes(shapes),
  ];
  const waivers = new Map(
    isSurveySource(source) ? source.content.settings.waivers.map(({ key, reason }) => [key, reason]) : [],
  );
  const waivedCount = issues.filter(({ key }) => waivers.has(key)).length;
  const listedIssues = [...Map.groupBy(issues, ({ kind, key }) => `${waivers.has(key)} ${kind}`).values()]
    .flatMap((group) => group.slice(0, maxIssuesPerKind))
    .map((issue) => ({
      ...issue,
      location: mapPoints(issue.location, frame.toCrs),
      waiverReason: waivers.get(issue.key),
    }));
  return { issues: listedIssues, openCount: issues.length - waivedCount, waivedCount };
}
