import { Button, NativeSelect, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { findRoleField, getRoleValue } from '../../survey/field-roles.ts';
import type { HouseholdRegister } from '../../survey/settings.ts';
import type { Shape } from '../../survey/shape.ts';
import { selectShapes, setActiveLayer, useSelectionSlice } from '../edit/selection.ts';
import { activateTool } from '../edit/tool-slice.ts';
import { formatNumber, t, translateName } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { useDebouncedSurvey } from '../state/use-survey.ts';
import { type Column, SortableTable } from '../table/SortableTable.tsx';
import { TableHeader } from '../table/TableHeader.tsx';
import { JoinControls } from './JoinControls.tsx';
import { getRegisterLinks, loadRegister, promptForRegister } from './register-actions.ts';
import { setActiveRow, useRegisterSlice } from './register-slice.ts';
import { useLinkClicks } from './use-link-clicks.ts';

const VIEWS = {
  all: t`All households`,
  rows: t`Households without a homestead`,
  homesteads: t`Homesteads without a household`,
};

const HOMESTEAD_COLUMNS: Column<Shape>[] = [
  { title: t`Homestead number`, read: ({ number }) => number },
  { title: translateName('owner'), read: (shape) => getRoleValue(shape, 'owner') },
  { title: t`Parcel code`, read: (shape) => getRoleValue(shape, 'code') },
];

function showHomestead(mapView: MapView, homestead: Shape): void {
  setActiveRow(undefined);
  selectShapes([homestead]);
  mapView.flyTo([mapView.workspace.survey.toGround(homestead.polygon)]);
}

export function RegisterPanel({ mapView }: { mapView: MapView }) {
  const { workspace } = mapView;
  const { register, links, unlinkedHomesteads } = useDebouncedSurvey(getRegisterLinks);
  const { activeRowIndex, workbook } = useRegisterSlice();
  const selectedIds = useSelectionSlice((state) => state.selectedIds);
  const [view, setView] = useState<keyof typeof VIEWS>('all');
  useLinkClicks(mapView);
  const activeRow = activeRowIndex === undefined ? undefined : register?.rows[activeRowIndex];
  const activeName =
    register && activeRow?.[register.columns.indexOf(findRoleField(register.columns, 'owner') ?? register.columns[0])];
  return (
    <>
      <TableHeader>
        <Button
          size="xs"
          flex="none"
          variant={register ? 'default' : 'filled'}
          onClick={() => promptForRegister(workspace)}
        >
          {t`Load a household list…`}
        </Button>
        {workbook && workbook.sheetNames.length > 1 && (
          <NativeSelect
            size="xs"
            aria-label={t`Worksheet`}
            data={workbook.sheetNames}
            value={workbook.sheetName}
            onChange={({ currentTarget }) => loadRegister(workspace, workbook.file, currentTarget.value)}
          />
        )}
        {register && (
          <>
            <NativeSelect
              size="xs"
              maw={130}
              aria-label={t`Rows to show`}
              data={Object.entries(VIEWS).map(([value, label]) => ({ value, label }))}
              value={view}
              onChange={({ currentTarget }) => setView(currentTarget.value as typeof view)}
            />
            <JoinControls key={register.columns.join()} workspace={workspace} register={register} />
          </>
        )}
      </TableHeader>
      {!register ? (
        <Text
          size="sm"
          p="sm"
          className="quiet"
        >{t`Load the village’s household list, as XLSX or CSV. It stays on this computer.`}</Text>
      ) : view === 'homesteads' ? (
        <SortableTable
          label={VIEWS.homesteads}
          rows={unlinkedHomesteads}
          columns={HOMESTEAD_COLUMNS}
          selection={selectedIds}
          isSelected={({ id }) => selectedIds.has(id)}
          onPick={(homestead) => showHomestead(mapView, homestead)}
        />
      ) : (
        <HouseholdTable mapView={mapView} register={register} links={links} hidesLinked={view === 'rows'} />
      )}
      {register && (
        <Text size="xs" className="table-total" data-testid="table-total">
          <strong role="status">
            {activeRow ? t`Click the homestead of ${activeName}.` : t`Pick a household, then click its homestead.`}
          </strong>
          {t`Households matched: ${formatNumber(links.filter(Boolean).length)} of ${formatNumber(links.length)}. Homesteads without one: ${formatNumber(unlinkedHomesteads.length)}.`}
        </Text>
      )}
    </>
  );
}

interface HouseholdTableProps {
  readonly mapView: MapView;
  readonly register: HouseholdRegister;
  readonly links: readonly (Shape | undefined)[];
  readonly hidesLinked: boolean;
}

function HouseholdTable({ mapView, register, links, hidesLinked }: HouseholdTableProps) {
  const activeRowIndex = useRegisterSlice((state) => state.activeRowIndex);
  const selectedIds = useSelectionSlice((state) => state.selectedIds);
  const rows = useMemo(
    () =>
      register.rows
        .map((cells, index) => ({ cells, index, homestead: links[index] }))
        .filter(({ homestead }) => !(hidesLinked && homestead)),
    [register, links, hidesLinked],
  );
  type Row = (typeof rows)[number];
  const columns = useMemo(
    (): Column<Row>[] => [
      { title: t`Homestead number`, read: ({ homestead }) => homestead?.number },
      ...register.columns.map((title, column) => ({ title, read: ({ cells }: Row) => cells[column] })),
    ],
    [register],
  );
  const pickRow = ({ index, homestead }: Row) => {
    if (homestead) return showHomestead(mapView, homestead);
    setActiveLayer('homesteads');
    activateTool('select');
    setActiveRow(index);
  };
  const isSelected = ({ index, homestead }: Row) =>
    activeRowIndex === undefined ? homestead !== undefined && selectedIds.has(homestead.id) : index === activeRowIndex;
  return (
    <SortableTable
      label={t`Household list`}
      rows={rows}
      columns={columns}
      selection={activeRowIndex ?? selectedIds}
      isSelected={isSelected}
      onPick={pickRow}
    />
  );
}
