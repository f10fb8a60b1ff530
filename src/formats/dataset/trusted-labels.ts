import { subtract } from '../../geometry/overlay.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { getFeatures } from '../../survey/features.ts';
import { listConflicts } from '../../survey/merge/conflicts.ts';
import { findShownOverlaps } from '../../survey/queries.ts';
import type { Survey } from '../../survey/survey.ts';
import type { TileSource } from './tiling/options.ts';

export type TrustedLabels = Pick<TileSource, 'features' | 'trusted' | 'unknown'>;

/** The reviewed ground and its accepted shapes, or with `trustsAll` all that is shown. Hidden suggestions and disputed outlines are void. */
export function getTrustedLabels(survey: Survey, trustsAll: boolean): TrustedLabels {
  const { buildings, homesteads } = getFeatures(survey);
  const { reviewed, ignored, workArea } = survey.settings;
  const hidden = survey.listAll('buildings').filter((shape) => shape.status === 'suggested' && !survey.isShown(shape));
  const unknown = [
    ...ignored.flatMap((polygon) => subtractBuildings(survey, polygon)),
    ...hidden.map(({ polygon }) => polygon),
    ...listDisputedOutlines(survey),
  ];
  if (trustsAll)
    return {
      features: [...homesteads, ...buildings],
      trusted: workArea.length > 0 ? [...workArea, ...reviewed] : undefined,
      unknown,
    };
  const suggestions = buildings.filter(({ attributes }) => attributes.status === 'suggested');
  return {
    features: [...homesteads, ...buildings.filter(({ attributes }) => attributes.status !== 'suggested')],
    trusted: reviewed,
    unknown: [...unknown, ...suggestions.map(({ polygon }) => polygon)],
  };
}

/** A building is a label even where it lies on void. */
function subtractBuildings(survey: Survey, polygon: Polygon): Polygon[] {
  const ground = survey.toGround(polygon);
  const buildings = findShownOverlaps(survey, 'buildings', [ground]).map((overlap) => overlap.ground);
  return buildings.length > 0 ? subtract([ground], buildings).map(survey.toCrs) : [polygon];
}

/** Every side of an open merge conflict over a building's outline or existence. */
function listDisputedOutlines(survey: Survey): Polygon[] {
  return survey.listAll('buildings').flatMap((shape) =>
    listConflicts(shape, survey.settings).flatMap(({ key, candidates }) => {
      if (key === 'polygon') return candidates.map(({ value }) => value as Polygon);
      return key === 'status' ? [shape.polygon] : [];
    }),
  );
}
