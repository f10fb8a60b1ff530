import './grid.css';
import { Button, Group, Modal, Text } from '@mantine/core';
import { useEffect } from 'react';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { SURVEY_HISTORY_PROPS } from '../../commands/keyboard.ts';
import { closeDialog } from '../../dialogs/dialog-slice.ts';
import { formatNumber, t } from '../../language/translate.ts';
import type { MapView } from '../../map/map-view.ts';
import { useDerivedState } from '../../state/slice.ts';
import { GridTile } from './GridTile.tsx';
import { finishGrid, listShapesToCorrect } from './grid.ts';
import { GRID_COMMANDS } from './grid-commands.ts';
import { type PageKind, useGridSlice } from './grid-slice.ts';
import { loadThumbnail } from './thumbnail.ts';

const INSTRUCTIONS: Record<PageKind, { title: string; text: string }> = {
  suggestions: {
    title: t`Check the outlines`,
    text: t`Click those that need correcting. The rest are accepted with the page.`,
  },
  missed: { title: t`Likely missed roofs`, text: t`Click those that are buildings. The rest stay hidden.` },
  edgeCut: {
    title: t`Cut by the image’s edge`,
    text: t`Only part of each roof shows, so its area is too small. Click those that need correcting.`,
  },
};

export function ReviewGridDialog({ mapView }: { mapView: MapView }) {
  const { workspace } = mapView;
  const pages = useGridSlice((state) => state.pages);
  const pageIndex = useGridSlice((state) => state.pageIndex);
  const markedCount = useDerivedState(() => listShapesToCorrect(workspace.survey).length);
  const { kind, shapes } = pages[pageIndex];
  useEffect(() => {
    const prefetchNextPage = async () => {
      for (const page of pages.slice(pageIndex, pageIndex + 2))
        await Promise.allSettled(page.shapes.map((shape) => loadThumbnail(workspace, shape)));
    };
    void prefetchNextPage();
  }, [workspace, pages, pageIndex]);

  return (
    <Modal.Root opened fullScreen onClose={closeDialog} {...SURVEY_HISTORY_PROPS}>
      <Modal.Content classNames={{ content: 'review-grid' }}>
        <Group gap="sm" wrap="nowrap">
          <Modal.Title fw={600} flex="none">
            {INSTRUCTIONS[kind].title}
          </Modal.Title>
          <Text size="sm" className="quiet" flex={1} lh={1.2}>
            {INSTRUCTIONS[kind].text}
          </Text>
          <Modal.CloseButton aria-label={t`Close`} />
        </Group>
        <div className="review-tiles" tabIndex={-1} data-autofocus>
          {shapes.map((shape) => (
            <GridTile key={shape.id} workspace={workspace} shape={shape} isMissed={kind === 'missed'} />
          ))}
        </div>
        <Group gap="xs" wrap="nowrap">
          <Text
            size="sm"
            className="figures"
            flex={1}
          >{t`Page ${formatNumber(pageIndex + 1)} of ${formatNumber(pages.length)}`}</Text>
          {markedCount > 0 && (
            <Button
              size="xs"
              variant="light"
              onClick={() => finishGrid(mapView)}
            >{t`Correct the ${formatNumber(markedCount)} marked now`}</Button>
          )}
          <CommandButton command={GRID_COMMANDS.previousPage} rightSection={null} />
          <CommandButton command={GRID_COMMANDS.nextPage} />
          <CommandButton command={GRID_COMMANDS.acceptPage} variant="filled" size="sm" />
        </Group>
      </Modal.Content>
    </Modal.Root>
  );
}
