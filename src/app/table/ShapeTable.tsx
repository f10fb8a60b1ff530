import { Text } from '@mantine/core';
import { useCallback, useDeferredValue, useMemo } from 'react';
import { computeSum } from '../../geometry/numbers.ts';
import { type CellChange, setCells } from '../../survey/edits/cells.ts';
import { SQUARE_METRES_PER_MU } from '../../survey/features.ts';
import type { LayerName, Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { selectShapes, useSelectionSlice } from '../edit/selection.ts';
import { formatCount, formatNumber, t, translateName } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { useDebouncedSurvey } from '../state/use-survey.ts';
import type { CellEdit } from './cell-edits.ts';
import { filterRows, searchRows } from './row-filter.ts';
import { SortableTable } from './SortableTable.tsx';
import { createShapeColumns } from './shape-columns.ts';
import { useTableSlice } from './table-slice.ts';

export function ShapeTable({ mapView, layer }: { mapView: MapView; layer: LayerName }) {
  const { survey, history } = mapView.workspace;
  const selectedIds = useSelectionSlice((state) => (state.layer === layer ? state.selectedIds : undefined));
  const filter = useDeferredValue(useTableSlice((state) => state.filter));
  const { shapes, columns } = useDebouncedSurvey(
    useCallback(
      (current: Survey) => ({ shapes: current.listShown(layer), columns: createShapeColumns(current, layer) }),
      [layer],
    ),
  );
  const { rows, totalArea } = useMemo(() => {
    const searchable = columns.filter(({ isSearchable }) => isSearchable);
    const column = searchable.find(({ title }) => title === filter.columnTitle);
    const matches = searchRows(column ? filterRows(shapes, { ...filter, column }) : shapes, searchable, filter.query);
    return { rows: matches, totalArea: computeSum(matches.map((shape) => survey.getArea(shape))) };
  }, [survey, shapes, columns, filter]);

  const selectRows = (selected: readonly Shape[]) => {
    selectShapes(selected);
    if (selected.length === 1) mapView.flyTo([survey.toGround(selected[0].polygon)]);
  };
  const editCells = (edits: readonly CellEdit<Shape>[]) => {
    const changes = edits.flatMap(({ row, columnIndex, text }): CellChange[] => {
      const { property } = columns[columnIndex];
      // The class column shows default names in the user's language.
      const className =
        property === 'class' && survey.settings.classes.find(({ name }) => translateName(name) === text)?.name;
      return property ? [{ shape: row, property, text: className || text }] : [];
    });
    history.commit(setCells(survey, changes));
  };
  return (
    <>
      <SortableTable
        label={layer === 'buildings' ? t`Buildings` : t`Homesteads`}
        rows={rows}
        columns={columns}
        selection={selectedIds}
        isSelected={({ id }) => Boolean(selectedIds?.has(id))}
        onSelect={selectRows}
        onEdit={editCells}
      />
      <div className="table-total">
        <Text size="xs" className="figures" data-testid="table-total">
          {t`${formatCount(rows.length, layer)}, with ${formatNumber(totalArea, 1)} m² or ${formatNumber(totalArea / SQUARE_METRES_PER_MU, 2)} mu in all`}
        </Text>
        <Text size="xs" className="quiet" truncate>
          {t`Type in a cell to edit it. Ctrl+D fills down. Ctrl+V pastes from a spreadsheet.`}
        </Text>
      </div>
    </>
  );
}
