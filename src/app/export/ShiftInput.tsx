import { TextInput } from '@mantine/core';
import { t } from '../language/translate.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const formatDatumShift = ({ survey }: Workspace) => survey.settings.datumShift?.join(', ') ?? '';

export async function applyDatumShift(workspace: Workspace, text: string): Promise<void> {
  if (text === formatDatumShift(workspace)) return;
  const { parseDatumShift } = await import('../../geo/transformer.ts');
  workspace.history.commit({ settings: { datumShift: text.trim() === '' ? null : parseDatumShift(text) } });
}

export function ShiftInput({ value, onChange }: { value: string; onChange(text: string): void }) {
  return (
    <TextInput
      label={t`Datum shift to WGS 84`}
      description={t`Only for an older datum, such as Xi’an 80. Rotations follow the position vector convention`}
      placeholder="dx, dy, dz, rx, ry, rz, ppm"
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
