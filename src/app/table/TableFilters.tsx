import { NativeSelect, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { LayerName } from '../../survey/shape.ts';
import { t } from '../language/translate.ts';
import { useSurvey } from '../state/use-survey.ts';
import { CONDITIONS, type Condition } from './row-filter.ts';
import { createShapeColumns } from './shape-columns.ts';
import { setTableFilter, useTableSlice } from './table-slice.ts';

const CONDITION_LABELS: Record<Condition, string> = {
  empty: t`is empty`,
  filled: t`is not empty`,
  equals: t`equals`,
  duplicate: t`has duplicates`,
  invalid: t`is invalid`,
};

export function TableFilters({ layer }: { layer: LayerName }) {
  const { query, columnTitle, condition, text } = useTableSlice((state) => state.filter);
  const titles = useSurvey((survey) =>
    createShapeColumns(survey, layer).flatMap(({ title, isSearchable }) => (isSearchable ? [title] : [])),
  );
  const isFiltered = titles.includes(columnTitle);
  return (
    <>
      <TextInput
        size="xs"
        type="search"
        aria-label={t`Search the table`}
        placeholder={t`Search the table`}
        leftSection={<Search size={14} />}
        value={query}
        onChange={({ currentTarget }) => setTableFilter({ query: currentTarget.value })}
      />
      <NativeSelect
        size="xs"
        aria-label={t`Filter by column`}
        data={[{ value: '', label: t`No filter` }, ...new Set(titles)]}
        value={isFiltered ? columnTitle : ''}
        onChange={({ currentTarget }) => setTableFilter({ columnTitle: currentTarget.value })}
      />
      {isFiltered && (
        <NativeSelect
          size="xs"
          aria-label={t`Filter condition`}
          data={CONDITIONS.map((value) => ({ value, label: CONDITION_LABELS[value] }))}
          value={condition}
          onChange={({ currentTarget }) => setTableFilter({ condition: currentTarget.value as Condition })}
        />
      )}
      {isFiltered && condition === 'equals' && (
        <TextInput
          size="xs"
          aria-label={t`Filter value`}
          value={text}
          onChange={({ currentTarget }) => setTableFilter({ text: currentTarget.value })}
        />
      )}
    </>
  );
}
