import { Button, Group, NativeSelect, Table, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { guessParcelFields } from '../../operations/parcel-fields.ts';
import { getFeatureName } from '../../survey/findings/finding.ts';
import { parsePermittedArea } from '../../survey/findings/permitted-area.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t, translateMessage } from '../language/translate.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { runComparison } from './compare.ts';
import type { ComparisonState } from './findings-slice.ts';

const PREVIEW_ROW_COUNT = 5;

/** Lets the user confirm the parcels' identifier and permitted-area fields before they are checked. */
export function ParcelFieldsDialog({ workspace, comparison }: { workspace: Workspace; comparison: ComparisonState }) {
  const { name, features } = comparison.reference;
  const guess = useMemo(() => guessParcelFields(features), [features]);
  const [idField, setIdField] = useState(comparison.idField ?? guess.idField ?? '');
  const [permitField, setPermitField] = useState(comparison.permitField ?? guess.permitField ?? '');
  const parcels = useMemo(
    () => [...Map.groupBy(features, (feature) => feature.group ?? feature).values()].map(([first]) => first),
    [features],
  );
  const rows = parcels.map((parcel, index) => {
    const value = permitField ? parcel.attributes[permitField] : undefined;
    return { index, parcel: String(getFeatureName(parcel, index, idField)), value, area: parsePermittedArea(value) };
  });
  const invalidRow = rows.find(({ area }) => Number.isNaN(area));
  const invalidParameters = invalidRow && {
    parcel: invalidRow.parcel,
    field: permitField,
    text: String(invalidRow.value),
  };
  const submit = () => {
    closeDialog();
    void runComparison(workspace, { ...comparison, idField, permitField });
  };
  return (
    <Dialog title={t`Check against “${name}”`} onSubmit={submit}>
      <Group grow>
        <NativeSelect
          label={t`Parcel identifier`}
          data={[{ value: '', label: t`Row number` }, ...guess.fieldNames]}
          value={idField}
          onChange={({ currentTarget }) => setIdField(currentTarget.value)}
        />
        <NativeSelect
          label={t`Permitted m²`}
          data={[{ value: '', label: t`Not checked` }, ...guess.fieldNames]}
          value={permitField}
          onChange={({ currentTarget }) => setPermitField(currentTarget.value)}
        />
      </Group>
      <Table aria-label={t`First parcels`} layout="fixed" withTableBorder>
        <Table.Tbody>
          {rows.slice(0, PREVIEW_ROW_COUNT).map(({ index, parcel, value, area }) => (
            <Table.Tr key={index}>
              <Table.Td className="wrapping">{parcel}</Table.Td>
              <Table.Td className="wrapping">
                {permitField && (area === undefined ? t`No permit` : String(Number.isNaN(area) ? value : `${area} m²`))}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" className="quiet">{t`The area of a parcel without a permit is not checked.`}</Text>
      <ErrorText
        text={invalidParameters && translateMessage({ code: 'findings.invalidPermit', parameters: invalidParameters })}
      />
      <Group justify="end">
        <Button type="submit" disabled={Boolean(invalidRow)} data-autofocus>{t`Check the parcels`}</Button>
      </Group>
    </Dialog>
  );
}
