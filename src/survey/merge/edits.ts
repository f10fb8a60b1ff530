import type { SurveyContent } from '../content.ts';
import type { Edit } from '../edit.ts';
import type { Settings } from '../settings.ts';
import type { Survey } from '../survey.ts';
import { type MergeInput, mergeSurveys } from './merge.ts';
import { isDeepEqual } from './values.ts';

/** The smallest edit that gives `survey` exactly this content, versions and tombstones included. */
export function createReplaceEdit(survey: Survey, { shapes, lastNumbers, settings }: SurveyContent): Edit {
  survey.reserveNumbers(lastNumbers);
  const keptIds = new Set(shapes.map(({ id }) => id));
  const isChanged = ([key, value]: [string, unknown]) => !isDeepEqual(value, survey.settings[key as keyof Settings]);
  return {
    put: shapes.filter((shape) => !isDeepEqual(shape, survey.get(shape.layer, shape.id))),
    remove: survey.getContent().shapes.filter(({ id }) => !keptIds.has(id)),
    settings: Object.fromEntries(Object.entries(settings).filter(isChanged)),
    isStamped: true,
  };
}

export function createMergeEdit(survey: Survey, ...inputs: MergeInput[]): Edit {
  return createReplaceEdit(survey, mergeSurveys(survey.crsToGround, [survey.getContent(), ...inputs]).content);
}
