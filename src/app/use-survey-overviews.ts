import { useEffect } from 'react';
import { storeSurveyThumbnail } from './open/survey-thumbnail.ts';
import { loadImageBoundary } from './review/review-plan.ts';
import { useSurvey } from './state/use-survey.ts';
import type { Workspace } from './workspace/workspace.ts';

/** Once the survey has buildings, derives the list thumbnail and the review's image boundary in the background. */
export function useSurveyOverviews(workspace: Workspace): void {
  const hasBuildings = useSurvey((survey) => survey.buildingCount > 0);
  useEffect(() => {
    // Both are optional, and the map reports any error in reading the image.
    if (hasBuildings) void Promise.allSettled([storeSurveyThumbnail(workspace), loadImageBoundary(workspace)]);
  }, [workspace, hasBuildings]);
}
