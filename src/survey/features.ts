import { type BuildingAreas, computeBuildingAreas, getFootprint, sumBuildingAreas } from './footprint.ts';
import { findHomestead } from './homesteads.ts';
import type { Attributes, Feature, LayerName, Shape } from './shape.ts';
import type { Survey } from './survey.ts';

export const roundTo = (value: number, digits: number) => Number(value.toFixed(digits));

export const SQUARE_METRES_PER_MU = 2000 / 3;

export interface FeatureOptions {
  /** With `footprint`, a building that has eaves gives its footprint. Training data always uses the roof. */
  readonly outline?: 'roof' | 'footprint';
}

/** The shown shapes as features, with their properties and computed areas as attributes. */
export function getFeatures(survey: Survey, { outline = 'roof' }: FeatureOptions = {}): Record<LayerName, Feature[]> {
  const buildingParts = survey.listShown('buildings').map((shape) => {
    const footprint = getFootprint(survey, shape);
    const areas = computeBuildingAreas(survey, shape, footprint);
    const polygon = footprint && outline === 'footprint' ? survey.toCrs(footprint) : shape.polygon;
    return { shape, polygon, areas, hasFootprint: footprint !== undefined, homestead: findHomestead(survey, shape) };
  });
  const hasFootprints = buildingParts.some(({ hasFootprint }) => hasFootprint);
  const getAreaColumns = ({ footprint, floor }: BuildingAreas): Attributes => ({
    ...(hasFootprints && { footprint_m2: roundTo(footprint, 2) }),
    ...(floor !== undefined && { floor_m2: roundTo(floor, 2) }),
  });

  const buildings = groupParts(buildingParts).flatMap((parts) => {
    const [{ homestead }] = parts;
    const areas = sumBuildingAreas(parts.map((part) => part.areas));
    return createFeatures(parts, { ...(homestead && { homestead: homestead.number }), ...getAreaColumns(areas) });
  });
  const membersByHomestead = Map.groupBy(buildingParts, ({ homestead }) => homestead);
  const homesteadParts = survey.listShown('homesteads').map((shape) => ({ shape, polygon: shape.polygon }));
  const homesteads = groupParts(homesteadParts).flatMap((parts) => {
    const members = parts.flatMap(({ shape }) => membersByHomestead.get(shape) ?? []);
    const areas = sumBuildingAreas(members.map((member) => member.areas));
    return createFeatures(parts, {
      buildings: members.length,
      roof_m2: roundTo(areas.roof, 2),
      ...getAreaColumns(areas),
    });
  });
  return { buildings, homesteads };
}

type Part = Pick<Feature, 'polygon'> & { readonly shape: Shape };

/** Parts of a multipart feature stay together unless their properties have been edited to differ. */
function groupParts<T extends Part>(parts: readonly T[]): T[][] {
  const getKey = ({ shape }: Part) =>
    shape.group === undefined ? shape.id : JSON.stringify([shape.group, getProperties(shape)]);
  return [...Map.groupBy(parts, getKey).values()];
}

function createFeatures(parts: readonly Part[], computed: Attributes): Feature[] {
  const [{ shape }] = parts;
  // A field from an older survey may have the name of a computed column, and then keeps its values.
  const attributes = { ...getProperties(shape), ...computed, ...shape.attributes };
  return parts.map(({ polygon }) => ({ polygon, attributes, ...(parts.length > 1 && { group: shape.id }) }));
}

function getProperties({ number, className, status, confidence, attributes, conflicts }: Shape): Attributes {
  return {
    id: number,
    class: className,
    status,
    ...(confidence !== null && { confidence: roundTo(confidence, 3) }),
    ...(conflicts && { conflict: Object.keys(conflicts).join(' ') }),
    ...attributes,
  };
}
