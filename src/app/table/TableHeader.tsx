import { CloseButton, Group, SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFindingsSlice } from '../findings/findings-slice.ts';
import { t } from '../language/translate.ts';
import { closeTable, showTable, type TableId, useTableSlice } from './table-slice.ts';

/** The tabs of the table panel, followed by the shown table's controls. */
export function TableHeader({ children }: { children: ReactNode }) {
  const table = useTableSlice((state) => state.table);
  const hasFindings = useFindingsSlice((state) => state.findings !== undefined);
  const tabs = {
    buildings: t`Buildings`,
    homesteads: t`Homesteads`,
    register: t`Household list`,
    checks: t`Checks`,
    ...(hasFindings && { findings: t`Findings` }),
  };
  return (
    <Group px="xs" py={4} gap="xs" wrap="nowrap" align="start">
      <SegmentedControl
        size="xs"
        flex="none"
        aria-label={t`Table`}
        value={table}
        onChange={(value) => showTable(value as TableId)}
        data={Object.entries(tabs).map(([value, label]) => ({ value, label }))}
      />
      <Group gap={6} flex={1} mih={30}>
        {children}
      </Group>
      <CloseButton aria-label={t`Close the table`} onClick={closeTable} />
    </Group>
  );
}
