import './merge.css';
import { ActionIcon, Button, CloseButton, Group, Text } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useState } from 'react';
import { listConflicts } from '../../survey/merge/conflicts.ts';
import { LAYER_NAMES } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { selectShapes, useSelection } from '../edit/selection.ts';
import { formatNumber, t, translateMessage } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { useDebouncedSurvey, useSurvey } from '../state/use-survey.ts';
import { formatShapeTitle } from '../ui/shape-title.ts';
import { ConflictCard } from './ConflictCard.tsx';

const listDisputedShapes = (survey: Survey) =>
  LAYER_NAMES.flatMap((layer) => survey.listAll(layer).filter(({ conflicts }) => conflicts));

/** Steps through the open merge conflicts. It also opens on a selected shape that has one. */
export function ConflictBar() {
  const { workspace, flyTo } = useMapView();
  const disputed = useDebouncedSurvey(listDisputedShapes);
  const shapes = useSurvey((survey) =>
    disputed
      .flatMap(({ layer, id }) => survey.get(layer, id) ?? [])
      .filter((shape) => listConflicts(shape, survey.settings).length > 0),
  );
  const selection = useSelection();
  const selected = selection.length === 1 ? selection[0] : undefined;
  const [position, setPosition] = useState<number>();
  const stepped = position === undefined ? undefined : shapes.at(position % shapes.length);
  const current = selected && shapes.includes(selected) ? selected : stepped;

  // An edit of the same shape must not move the map.
  useEffect(() => {
    if (stepped) flyTo([workspace.survey.toGround(stepped.polygon)]);
    if (shapes.length === 0) setPosition(undefined);
  }, [stepped?.id]);
  const moveTo = (index: number | undefined) => {
    selectShapes([]);
    setPosition(index);
  };

  if (shapes.length === 0 && !selected?.flag) return null;
  const index = current ? shapes.indexOf(current) : 0;
  return (
    <section className="conflict-bar" aria-label={t`Merge conflicts`}>
      <SidebarSection>
        {selected?.flag && <Text size="sm">{translateMessage(selected.flag)}</Text>}
        {current && (
          <Group gap={4} wrap="nowrap">
            <Text size="sm" fw={600} flex={1} className="figures">
              {t`${formatShapeTitle(current)}: conflict ${formatNumber(index + 1)} of ${formatNumber(shapes.length)}`}
            </Text>
            <ActionIcon size="sm" variant="default" aria-label={t`Previous conflict`} onClick={() => moveTo(index - 1)}>
              <ChevronLeft size={15} />
            </ActionIcon>
            <ActionIcon size="sm" variant="default" aria-label={t`Next conflict`} onClick={() => moveTo(index + 1)}>
              <ChevronRight size={15} />
            </ActionIcon>
            <CloseButton size="sm" aria-label={t`Settle conflicts later`} onClick={() => moveTo(undefined)} />
          </Group>
        )}
        {current && <ConflictCard shape={current} />}
        {!current && shapes.length > 0 && (
          <Group justify="space-between" wrap="nowrap">
            <Text size="sm" fw={600}>{t`Merge conflicts: ${formatNumber(shapes.length)}`}</Text>
            <Button size="xs" onClick={() => moveTo(0)}>{t`Settle`}</Button>
          </Group>
        )}
      </SidebarSection>
    </section>
  );
}
