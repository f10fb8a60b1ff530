import { NativeSelect, SimpleGrid } from '@mantine/core';
import { useEffect, useMemo } from 'react';
import { VOID } from '../../formats/voc/palette.ts';
import { t, translateName } from '../language/translate.ts';
import { scanTileLabels } from './dataset-jobs.ts';
import { type DatasetSession, setTileFilter, type TileFilter, useDatasetSlice } from './dataset-slice.ts';

export function TileFilters({ session }: { session: DatasetSession }) {
  const { split, label, state } = useDatasetSlice(({ filter }) => filter);
  const splits = useMemo(() => [...new Set(session.tiles.flatMap((tile) => tile.splits))].sort(), [session]);
  const needsScan = label !== undefined;
  useEffect(() => {
    const controller = new AbortController();
    // The only failure is the worker's, when the dataset closes.
    if (needsScan) scanTileLabels(session, controller.signal).catch(() => {});
    return () => controller.abort();
  }, [session, needsScan]);

  const renderSelect = (
    title: string,
    value: unknown,
    options: string[][],
    createChange: (value: string) => TileFilter,
  ) => (
    <NativeSelect
      size="xs"
      label={title}
      value={String(value ?? '')}
      data={[['', t`All`], ...options].map(([optionValue, text]) => ({ value: optionValue, label: text }))}
      onChange={({ currentTarget }) => {
        setTileFilter(createChange(currentTarget.value));
        // Keys go back to the map.
        currentTarget.blur();
      }}
    />
  );
  const classOptions = session.classes.map(({ name }, i) => [String(i + 1), translateName(name)]);
  if (session.supportsVoid) classOptions.push([String(VOID), t`Void`]);
  const stateOptions = [
    ['unchecked', t`Unchecked`],
    ['checked', t`Checked`],
    ['edited', t`Edited`],
  ];
  return (
    <SimpleGrid cols={3} spacing={4}>
      {renderSelect(
        t`Dataset split`,
        split,
        splits.map((name) => [name, name]),
        (value) => ({ split: value || undefined }),
      )}
      {renderSelect(t`With class`, label, classOptions, (value) => ({ label: Number(value) || undefined }))}
      {renderSelect(t`Mark`, state, stateOptions, (value) => ({ state: (value || undefined) as TileFilter['state'] }))}
    </SimpleGrid>
  );
}
