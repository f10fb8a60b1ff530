import type { Polygon } from '../geometry/polygon.ts';
import { LAYER_NAMES } from './shape.ts';
import { Survey } from './survey.ts';

/**
 * A scratch copy of the settings and of the shapes near `regions`, which are in ground metres. An edit whose steps
 * depend on each other applies them to the copy.
 */
export function createDraft(survey: Survey, regions: readonly Polygon[]): Survey {
  const shapes = new Set(LAYER_NAMES.flatMap((layer) => regions.flatMap((region) => survey.findNear(layer, [region]))));
  const draft = new Survey(survey.crsToGround);
  draft.apply({ put: [...shapes], settings: survey.settings });
  return draft;
}
