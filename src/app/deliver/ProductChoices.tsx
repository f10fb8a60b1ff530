import { Checkbox, Fieldset, SimpleGrid, Stack } from '@mantine/core';
import { VECTOR_FORMATS } from '../../formats/registry.ts';
import { t, translateMessage } from '../language/translate.ts';
import { setProductIncluded } from './deliver-slice.ts';

type Choice = readonly [id: string, label: string, hint?: string];

const DOCUMENTS: readonly Choice[] = [
  ['plans', t`Parcel plans`, t`One A4 page for each homestead`],
  ['corners', t`Corner table`, t`The corners of all homesteads, for Excel`],
  ['field-maps', t`Field maps`, t`Numbered maps with rows to fill in`],
  ['notice', t`Public notice`, t`A map and a list, with ID numbers masked`],
  ['summary', t`Village summary`, t`A page to print, with the map`],
  ['accuracy', t`Accuracy report`, t`Corners against GNSS check points`],
  ['checks', t`List of checks`, t`Open and waived issues, with the reasons`],
];

const DATA_FILES: readonly Choice[] = [
  ...VECTOR_FORMATS.map(({ name, purpose }): Choice => [name, name, translateMessage({ code: purpose })]),
  ['mask', t`Building mask`, t`A GeoTIFF on the image’s grid`],
];

export function ProductChoices({
  products,
  unavailable,
}: {
  products: readonly string[];
  unavailable: readonly string[];
}) {
  const getRequirement = (id: string) => (id === 'accuracy' ? t`Needs GNSS points` : t`Needs homesteads`);
  const renderGroup = (legend: string, choices: readonly Choice[]) => (
    <Fieldset legend={legend} p="xs">
      <Stack gap={6}>
        {choices.map(([id, label, hint]) => (
          <Checkbox
            key={id}
            size="xs"
            label={unavailable.includes(id) ? `${label} (${getRequirement(id)})` : label}
            wrapperProps={{ title: hint }}
            disabled={unavailable.includes(id)}
            checked={products.includes(id)}
            onChange={({ currentTarget }) => setProductIncluded(id, currentTarget.checked)}
          />
        ))}
      </Stack>
    </Fieldset>
  );
  return (
    <SimpleGrid cols={2} spacing="xs" data-testid="products">
      {renderGroup(t`Documents`, DOCUMENTS)}
      {renderGroup(t`Data files`, DATA_FILES)}
    </SimpleGrid>
  );
}
