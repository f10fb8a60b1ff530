import { useSurvey } from '../state/use-survey.ts';

/** The workflow step that the header highlights. */
export function useNextStep(): 'detect' | 'review' | 'export' {
  return useSurvey((survey) => {
    const { detection, reviewed, modelConfidence } = survey.settings;
    if (survey.buildingCount === 0 || detection !== null) return 'detect';
    const hasDetected = modelConfidence > 0;
    return hasDetected && reviewed.length === 0 ? 'review' : 'export';
  });
}
