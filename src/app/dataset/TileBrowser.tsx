import './dataset.css';
import { Button, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef } from 'react';
import { formatCount, formatNumber, t } from '../language/translate.ts';
import { DatasetExportMenu } from './DatasetExportMenu.tsx';
import { type DatasetJob, type DatasetSession, useDatasetSlice } from './dataset-slice.ts';
import { TileCard } from './TileCard.tsx';
import { TileFilters } from './TileFilters.tsx';
import { listVisibleTiles } from './tile-list.ts';

const COLUMN_COUNT = 2;
const ROW_HEIGHT_PIXELS = 150;

/** The open dataset's tiles. Only the rows in view are rendered. */
export function TileBrowser({ session }: { session: DatasetSession }) {
  const state = useDatasetSlice();
  const { tileId, records, filter, tileLabels, tileErrors, job } = state;
  const tiles = useMemo(() => listVisibleTiles(state), [session, tileId, records, filter, tileLabels, tileErrors]);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: Math.ceil(tiles.length / COLUMN_COUNT),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PIXELS,
    overscan: 1,
  });
  useEffect(() => {
    const index = tiles.findIndex(({ id }) => id === tileId);
    if (index >= 0) rows.scrollToIndex(Math.floor(index / COLUMN_COUNT));
  }, [tileId]);
  useEffect(() => rows.scrollToOffset(0), [filter, tileErrors.size > 0]);

  const checkedCount = [...records.values()].filter(({ isChecked }) => isChecked).length;
  const editedCount = [...records.values()].filter(({ correction }) => correction).length;
  const isScanning = filter.label !== undefined && tileLabels.size < session.tiles.length;
  return (
    <nav className="tile-browser" aria-label={t`Tiles`}>
      <Stack gap={6} p="xs">
        <Title order={2} size="h6" lineClamp={1}>
          {session.name}
        </Title>
        <TileFilters session={session} />
        <Text size="xs" className="quiet figures" data-testid="tile-count">
          {t`${formatNumber(tiles.length)} of ${formatCount(session.tiles.length, 'tiles')}, ${formatNumber(checkedCount)} checked`}
        </Text>
        {isScanning && (
          <Progress
            size="xs"
            aria-label={t`Reading the masks`}
            value={(100 * tileLabels.size) / session.tiles.length}
          />
        )}
      </Stack>
      <div ref={scroller} className="tile-list">
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div key={index} className="tile-row" style={{ top: start }}>
              {tiles.slice(index * COLUMN_COUNT, (index + 1) * COLUMN_COUNT).map(({ id }) => (
                <TileCard key={id} session={session} id={id} />
              ))}
            </div>
          ))}
        </div>
      </div>
      <Stack gap={6} p="xs">
        {editedCount > 0 && (
          <Text
            size="xs"
            className="quiet"
          >{t`Corrected: ${formatCount(editedCount, 'tiles')}. Corrections are only in this browser until you export.`}</Text>
        )}
        {job ? <JobProgress job={job} /> : <DatasetExportMenu session={session} />}
      </Stack>
    </nav>
  );
}

function JobProgress({ job: { title, progress, cancel } }: { job: DatasetJob }) {
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">{title}</Text>
        <Button size="compact-xs" variant="default" onClick={cancel}>{t`Cancel`}</Button>
      </Group>
      <Progress size="sm" aria-label={title} value={progress ? (100 * progress.done) / progress.total : 0} />
    </>
  );
}
