import { NativeSelect } from '@mantine/core';
import { useCallback } from 'react';
import type { Survey } from '../../survey/survey.ts';
import { formatNumber, t, translateName } from '../language/translate.ts';
import { useDebouncedSurvey, useSurvey } from '../state/use-survey.ts';
import { createColourScheme } from './colour-scheme.ts';
import { type ColourMode, setColourMode, useDisplaySlice } from './display-slice.ts';
import { Swatch } from './LayerRow.tsx';

function countByCategory(survey: Survey, mode: ColourMode) {
  const { categories, getCategory } = createColourScheme(survey, mode);
  const buildingsByCategory = Map.groupBy(survey.listShown('buildings'), getCategory);
  return categories.map((category) => ({ ...category, count: buildingsByCategory.get(category)?.length ?? 0 }));
}

export function BuildingLegend() {
  const mode = useDisplaySlice((state) => state.colourMode);
  const fields = useSurvey(({ settings }) => settings.fields);
  const entries = useDebouncedSurvey(useCallback((survey) => countByCategory(survey, mode), [mode]));
  return (
    <>
      {entries.map(({ label, colour, count }) => (
        <div key={`${label}${colour}`} className="legend-row" data-testid="legend-entry">
          <Swatch colour={colour} />
          <span className="layer-name">{label}</span>
          <span className="quiet figures">{formatNumber(count)}</span>
        </div>
      ))}
      <NativeSelect
        size="xs"
        className="field"
        pl={22}
        label={t`Colour by`}
        value={mode}
        onChange={({ currentTarget }) => {
          setColourMode(currentTarget.value as ColourMode);
          currentTarget.blur();
        }}
        data={[
          { value: 'class', label: t`Class` },
          { value: 'status', label: t`Status` },
          ...fields.map(({ id, name }) => ({ value: `field/${id}`, label: translateName(name) })),
        ]}
      />
    </>
  );
}
