import { Table } from '@mantine/core';
import type { ImportPreview } from '../../operations/import/preview.ts';
import { t } from '../language/translate.ts';

export function FirstRows({ preview: { columnNames = [], firstRows = [] } }: { preview: ImportPreview }) {
  if (columnNames.length === 0 || firstRows.length === 0) return null;
  return (
    <section
      className="import-rows"
      aria-label={t`First rows`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: A scrolling region must be reachable by keyboard.
      tabIndex={0}
    >
      <Table fz="xs" verticalSpacing={2} data={{ head: [...columnNames], body: firstRows.map((row) => [...row]) }} />
    </section>
  );
}
