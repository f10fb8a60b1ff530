import { Button, Checkbox, Group } from '@mantine/core';
import { House, Image } from 'lucide-react';
import { Fragment } from 'react';
import type { Survey } from '../../survey/survey.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { formatCommandTitle } from '../commands/command.ts';
import { SURVEY_COMMANDS } from '../edit/survey-commands.ts';
import { startComparison } from '../findings/compare.ts';
import { closeEarlierImage } from '../findings/earlier-image.ts';
import { useEarlierImageSlice } from '../findings/earlier-image-slice.ts';
import { formatCount, t } from '../language/translate.ts';
import { COLOURS } from '../map/colours.ts';
import { useMapView } from '../map/map-view-context.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { useDebouncedSurvey, useSurvey } from '../state/use-survey.ts';
import { LabelledSlider } from '../ui/LabelledSlider.tsx';
import { BuildingLegend } from './BuildingLegend.tsx';
import { setOverlayOpacity, toggleFill, toggleOverlay, useDisplaySlice } from './display-slice.ts';
import { LayerRow, Swatch } from './LayerRow.tsx';
import { LAYER_COMMANDS } from './layer-commands.ts';

export function LayerList() {
  return (
    <section aria-label={t`Layers`}>
      <SurveyLayers />
      <ReferenceLayers />
      <Appearance />
    </section>
  );
}

const countHomesteads = (survey: Survey) => survey.listShown('homesteads').length;

function SurveyLayers() {
  const { history } = useMapView().workspace;
  const buildingCount = useSurvey((survey) => survey.buildingCount);
  const homesteadCount = useDebouncedSurvey(countHomesteads);
  const { workArea, reviewed } = useSurvey(({ settings }) => settings);
  return (
    <SidebarSection>
      <LayerRow layerId="buildings" name={t`Buildings`} symbol={<House size={14} />} count={buildingCount} />
      <BuildingLegend />
      <LayerRow
        layerId="homesteads"
        name={t`Homesteads`}
        symbol={<Swatch colour={COLOURS.homestead} />}
        count={homesteadCount}
      />
      {buildingCount > 0 && (
        <CommandButton
          command={SURVEY_COMMANDS.proposeHomesteads}
          variant="light"
          size="compact-xs"
          ml={22}
          w="fit-content"
          rightSection={null}
          leftSection={null}
        />
      )}
      {reviewed.length > 0 && (
        <LayerRow layerId="reviewed" name={t`Reviewed ground`} symbol={<Swatch colour={COLOURS.reviewed} />} />
      )}
      {workArea.length > 0 && (
        <LayerRow
          layerId="workArea"
          name={t`Work area`}
          symbol={<Swatch colour={COLOURS.selected} />}
          onRemove={() => history.commit({ settings: { workArea: [] } })}
        />
      )}
      <CommandButton command={LAYER_COMMANDS.editClasses} />
    </SidebarSection>
  );
}

function ReferenceLayers() {
  const { workspace } = useMapView();
  const { history } = workspace;
  const { references, points } = useSurvey(({ settings }) => settings);
  const earlierImage = useEarlierImageSlice((state) => state.earlierImage);
  return (
    <SidebarSection title={t`For reference`}>
      {[...references.entries()].map(([index, reference]) => (
        <Fragment key={index}>
          <LayerRow
            layerId={`reference/${reference.name}`}
            name={reference.name}
            symbol={<Swatch colour={COLOURS.reference} />}
            count={reference.features.length}
            onRemove={() => history.commit({ settings: { references: references.toSpliced(index, 1) } })}
          />
          <Group gap={6} pl={22}>
            <Button
              size="compact-xs"
              variant="light"
              onClick={() => startComparison(workspace, reference, 'parcels')}
            >{t`Check as parcels`}</Button>
            <Button
              size="compact-xs"
              variant="light"
              onClick={() => startComparison(workspace, reference, 'earlier')}
            >{t`Find changes`}</Button>
          </Group>
        </Fragment>
      ))}
      {points.length > 0 && (
        <LayerRow
          layerId="points"
          name={formatCount(points.length, 'points')}
          symbol={<Swatch colour={COLOURS.point} />}
          onRemove={() => history.commit({ settings: { points: [] } })}
        />
      )}
      {earlierImage && (
        <LayerRow name={earlierImage.image.name} symbol={<Image size={14} />} onRemove={closeEarlierImage} />
      )}
      <CommandButton command={LAYER_COMMANDS.addLayer} leftSection={null} px={4} />
      <CommandButton command={LAYER_COMMANDS.addEarlierImage} leftSection={null} px={4} />
    </SidebarSection>
  );
}

function Appearance() {
  const { isFilled, isOverlayHidden, opacity } = useDisplaySlice();
  return (
    <SidebarSection title={t`Appearance`}>
      <Checkbox
        size="xs"
        label={formatCommandTitle(LAYER_COMMANDS.toggleFill)}
        checked={isFilled}
        onChange={toggleFill}
      />
      <Checkbox
        size="xs"
        label={formatCommandTitle(LAYER_COMMANDS.toggleOverlay)}
        checked={isOverlayHidden}
        onChange={toggleOverlay}
      />
      <LabelledSlider
        label={t`Opacity`}
        text={`${Math.round(opacity * 100)}%`}
        min={0.1}
        max={1}
        value={opacity}
        onChange={setOverlayOpacity}
      />
    </SidebarSection>
  );
}
