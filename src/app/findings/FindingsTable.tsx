import { Button, Menu, NumberInput, Text } from '@mantine/core';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { VECTOR_FORMATS } from '../../formats/registry.ts';
import type { Finding } from '../../survey/findings/finding.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { exportLayers } from '../export/exports.ts';
import { formatCount, formatNumber, t, translateMessage } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { type Column, SortableTable } from '../table/SortableTable.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { runComparison } from './compare.ts';
import type { ComparisonState } from './findings-slice.ts';
import { useFindingsSlice } from './findings-slice.ts';

const COLUMNS: Column<Finding>[] = [
  { title: t`Finding`, read: ({ kind }) => translateMessage({ code: `finding.${kind}` }) },
  { title: t`Building`, read: ({ attributes }) => attributes.building },
  { title: t`Parcel`, read: ({ attributes }) => attributes.parcel },
  {
    title: t`Difference, m²`,
    read: ({ attributes }) => attributes.excess_m2 ?? attributes.change_m2,
    format: (value) => formatNumber(value, 1),
  },
];

export function FindingsTable({
  mapView,
  findings: { result, reference },
}: {
  mapView: MapView;
  findings: ComparisonState;
}) {
  const [selected, setSelected] = useState<Finding>();
  const rows = result?.findings ?? [];
  const selectFinding = (finding: Finding) => {
    setSelected(finding);
    mapView.flyTo([mapView.workspace.survey.toGround(finding.polygon)]);
  };
  return (
    <>
      <SortableTable
        label={t`Findings`}
        rows={rows}
        columns={COLUMNS}
        selection={selected}
        isSelected={(row) => row === selected}
        onPick={selectFinding}
      />
      <Text size="xs" className="table-total" data-testid="table-total" truncate>
        {t`${formatCount(rows.length, 'suspectedCases')} against “${reference.name}”. A roof is not a title boundary: check each on the ground.`}{' '}
        {result?.shift ? t`The two surveys are ${formatNumber(result.shift, 2)} m apart, which was allowed for.` : ''}
      </Text>
    </>
  );
}

export function FindingsControls({ workspace, findings }: { workspace: Workspace; findings: ComparisonState }) {
  const [tolerance, setTolerance] = useState<number | string>(findings.tolerance);

  const isOutdated = useFindingsSlice((state) => state.isOutdated || Number(tolerance) !== findings.tolerance);
  const comparison = { ...findings, tolerance: Number(tolerance) };
  return (
    <>
      <NumberInput
        size="xs"
        className="field"
        w={170}
        label={t`Tolerance, m`}
        min={0}
        max={20}
        step={0.1}
        value={tolerance}
        onChange={setTolerance}
      />
      {findings.kind === 'parcels' && (
        <Button
          size="xs"
          variant="default"
          onClick={() => openDialog('parcelFields', { comparison })}
        >{t`Parcel fields…`}</Button>
      )}
      <Button
        size="xs"
        variant={isOutdated ? 'filled' : 'default'}
        onClick={() => runComparison(workspace, comparison)}
      >{t`Compare again`}</Button>
      <Menu shadow="md">
        <Menu.Target>
          <Button
            size="xs"
            variant="default"
            disabled={isOutdated}
            leftSection={<Download size={14} />}
          >{t`Export the findings`}</Button>
        </Menu.Target>
        <Menu.Dropdown>
          {VECTOR_FORMATS.map((format) => (
            <Menu.Item key={format.name} onClick={() => exportLayers(workspace, format, findings.result?.layers ?? [])}>
              {format.name}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </>
  );
}
