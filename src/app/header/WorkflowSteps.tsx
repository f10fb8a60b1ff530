import { Progress } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import { needsReview } from '../../survey/edits/reviewing.ts';
import type { Survey } from '../../survey/survey.ts';
import { DetectButton } from '../detect/DetectButton.tsx';
import { ExportMenu } from '../export/ExportMenu.tsx';
import { formatNumber, t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { ReviewPanel } from '../review/ReviewPanel.tsx';
import { useDebouncedSurvey } from '../state/use-survey.ts';

/** A deleted suggestion counts as checked, so that the total stays constant during a review. */
function countBuildings(survey: Survey) {
  const buildings = survey.listAll('buildings');
  const shownBuildings = buildings.filter(survey.isShown);
  const totalCount = shownBuildings.length + buildings.filter(({ status }) => status === 'rejected').length;
  return { totalCount, checkedCount: totalCount - shownBuildings.filter(needsReview).length };
}

/** The job's steps from left to right, joined by their progress. The next step is the blue button. */
export function WorkflowSteps({ mapView }: { mapView: MapView }) {
  const { totalCount, checkedCount } = useDebouncedSurvey(countBuildings);
  return (
    <nav className="workflow-steps" aria-label={t`Steps`}>
      <DetectButton mapView={mapView} />
      <ChevronRight size={16} className="quiet wide-only" />
      <ReviewPanel />
      {totalCount > 0 && (
        <div className="step-progress" data-testid="checked-count">
          {t`${formatNumber(checkedCount)} of ${formatNumber(totalCount)} checked`}
          <Progress
            aria-label={t`Buildings checked`}
            size={4}
            color={checkedCount === totalCount ? 'teal' : undefined}
            value={(100 * checkedCount) / totalCount}
          />
        </div>
      )}
      <ChevronRight size={16} className="quiet wide-only" />
      <ExportMenu />
    </nav>
  );
}
