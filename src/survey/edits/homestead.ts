import { closeGaps } from '../../geometry/closing.ts';
import { getIntersectionArea, getTotalArea, intersect, offsetPolygons, subtract } from '../../geometry/overlay.ts';
import { getArea, type Polygon } from '../../geometry/polygon.ts';
import { computeRectilinearHull } from '../../geometry/rectilinear-hull.ts';
import type { Edit } from '../edit.ts';
import { findHomestead, getMemberBuildings } from '../homesteads.ts';
import { findShownOverlaps } from '../queries.ts';
import { type Attributes, getAttribute, omitProperties, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { createGeometryEdit, createShape, type GeometryChange, HOMESTEAD_TARGET } from './geometry-edit.ts';

// Polygons are in ground metres.

const MARGIN_METRES = 1;
/** A narrower recess between a homestead's roofs is its yard. */
const MAX_YARD_METRES = 16;
/** A narrower gap to a neighbouring homestead is closed, so the two share an edge. A wider one is a lane. */
const MAX_GAP_METRES = 1.5;

const getOutlines = (survey: Survey, shapes: readonly Shape[]) => shapes.map(({ polygon }) => survey.toGround(polygon));

/**
 * A right-angled outline around `members` that stops at other roofs and at the homesteads for which `isFixed` is true,
 * and shares their edges.
 */
export function outlineHomestead(
  survey: Survey,
  members: readonly Shape[],
  isFixed: (homestead: Shape) => boolean,
): Polygon | undefined {
  const roofs = getOutlines(survey, members);
  const hull = computeRectilinearHull(roofs, MARGIN_METRES, MAX_YARD_METRES);
  const reach = offsetPolygons([hull], MAX_GAP_METRES);
  const parcels = findShownOverlaps(survey, 'homesteads', reach)
    .filter(({ shape }) => isFixed(shape))
    .map(({ ground }) => ground);
  // Closing each pair separately leaves the gaps between other homesteads alone.
  const bridges = parcels.flatMap((parcel) => intersect(closeGaps([hull, parcel], MAX_GAP_METRES), reach));
  const otherRoofs = findOtherRoofs(survey, members, reach);
  const pieces = subtract(bridges.length > 0 ? closeGaps([hull, ...bridges], 0.02) : [hull], [
    ...parcels,
    ...otherRoofs,
  ]);
  const getRoofArea = (piece: Polygon) => getTotalArea(intersect([piece], roofs));
  const [best] = pieces.sort((a, b) => getRoofArea(b) - getRoofArea(a));
  return best && getRoofArea(best) > 1 ? best : undefined;
}

function findOtherRoofs(survey: Survey, members: readonly Shape[], region: readonly Polygon[]): Polygon[] {
  return findShownOverlaps(survey, 'buildings', region)
    .filter(({ shape }) => !members.some(({ id }) => id === shape.id))
    .map(({ ground }) => ground);
}

/** The members' owner as a homestead's attributes, if they agree on one. */
export function getCommonOwner({ settings: { fields } }: Survey, members: readonly Shape[]): Attributes {
  const name = fields.find(({ id, layers }) => id === 'owner' && layers.includes('homesteads'))?.name;
  if (name === undefined) return {};
  const owners = [...new Set(members.flatMap(({ attributes }) => getAttribute(attributes, name) ?? []))];
  return owners.length === 1 ? { [name]: owners[0] } : {};
}

/** Creates a homestead around buildings. The edit is empty if accepted homesteads already cover them. */
export function createHomestead(survey: Survey, members: readonly Shape[]): Edit {
  const outline = outlineHomestead(survey, members, ({ status }) => status === 'accepted');
  if (!outline) return {};
  const target = {
    ...createShape(survey, HOMESTEAD_TARGET, survey.toCrs(outline)),
    attributes: getCommonOwner(survey, members),
  };
  const edit = createGeometryEdit(survey, [{ target, pieces: [outline] }]);
  const assignments = members
    .filter((member) => findHomestead(survey, member)?.status !== 'accepted')
    .flatMap((member) => assignBuilding(survey, member, target, outline));
  return { ...edit, put: [...(edit.put ?? []), ...assignments] };
}

/**
 * Makes a building a member of `homestead`. The boundary between the two homesteads moves around the building if that
 * keeps `homestead` in one piece. Otherwise no boundary changes, and the building is assigned explicitly.
 */
export function moveBuilding(survey: Survey, building: Shape, homestead: Shape): Edit {
  const previous = findHomestead(survey, building);
  if (previous?.id === homestead.id) return {};
  const [current, roof] = getOutlines(survey, [homestead, building]);
  const members = [building, ...getMemberBuildings(survey, homestead)];
  const plot = computeRectilinearHull([roof], MARGIN_METRES, 0);
  const addition = intersect(
    closeGaps([current, plot], MAX_YARD_METRES / 2),
    offsetPolygons([plot], MAX_YARD_METRES / 2),
  );
  const parcels = findShownOverlaps(survey, 'homesteads', addition)
    .filter(({ shape }) => shape.id !== homestead.id && shape.id !== previous?.id)
    .map(({ ground }) => ground);
  const available = subtract(addition, [...parcels, ...findOtherRoofs(survey, members, addition)]);
  const extended = closeGaps([current, ...available], 0.02).find(
    (piece) => covers(piece, current) && covers(piece, roof),
  );
  if (!extended) return { put: [linkBuilding(building, homestead)] };

  const changes: GeometryChange[] = [{ target: homestead, pieces: [extended], keepsStatus: true }];
  if (previous) {
    const remainingRoofs = getOutlines(
      survey,
      getMemberBuildings(survey, previous).filter(({ id }) => id !== building.id),
    );
    const pieces = subtract(getOutlines(survey, [previous]), [extended]);
    const inhabited = pieces.filter((piece) => remainingRoofs.some((other) => covers(piece, other)));
    if (inhabited.length > 1) return { put: [linkBuilding(building, homestead)] };
    const isObsolete = remainingRoofs.length === 0 && previous.status === 'suggested';
    changes.push({
      target: previous,
      pieces: isObsolete ? [] : [...inhabited, ...pieces].slice(0, 1),
      keepsStatus: true,
    });
  }
  const edit = createGeometryEdit(survey, changes);
  return { ...edit, put: [...(edit.put ?? []), ...assignBuilding(survey, building, homestead, extended)] };
}

/** An assignment is the user's decision, so it accepts a suggestion. Merging keeps only the values of decided shapes. */
const linkBuilding = (building: Shape, { id }: Shape): Shape => ({ ...building, homesteadId: id, status: 'accepted' });

const covers = (outer: Polygon, inner: Polygon) => getIntersectionArea(outer, inner) > getArea(inner) / 2;

/** The changed building, if it needs an explicit assignment or has an obsolete one. */
function assignBuilding(survey: Survey, building: Shape, homestead: Shape, outline: Polygon): Shape[] {
  if (!covers(outline, survey.toGround(building.polygon))) return [linkBuilding(building, homestead)];
  return building.homesteadId === undefined ? [] : [omitProperties(building, 'homesteadId')];
}
