import { Text } from '@mantine/core';
import { useRef } from 'react';
import type { Settings } from '../../survey/settings.ts';
import { t } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { useSurvey } from '../state/use-survey.ts';
import { LabelledSlider } from '../ui/LabelledSlider.tsx';

export function ThresholdSliders() {
  const { history } = useMapView().workspace;
  const { minConfidence, modelConfidence, minArea } = useSurvey(({ settings }) => settings);
  const confidence = minConfidence ?? modelConfidence;
  // All changes of one drag form one undo step.
  const undoGroup = useRef({});
  const commitSettings = (settings: Partial<Settings>) => history.commit({ settings }, undoGroup.current);
  const endUndoGroup = () => {
    undoGroup.current = {};
  };
  return (
    <>
      <LabelledSlider
        label={t`Least confidence`}
        text={`${Math.round(confidence * 100)}%`}
        min={0.3}
        max={1}
        value={confidence}
        onChange={(value) => commitSettings({ minConfidence: value })}
        onChangeEnd={endUndoGroup}
      />
      <LabelledSlider
        label={t`Least area`}
        text={`${minArea} m²`}
        min={4}
        max={100}
        step={1}
        value={minArea}
        onChange={(value) => commitSettings({ minArea: value })}
        onChangeEnd={endUndoGroup}
      />
      <Text size="xs" className="quiet">{t`Suggestions below these are hidden, and are not counted or exported.`}</Text>
    </>
  );
}
