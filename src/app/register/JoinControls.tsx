import { Button, NativeSelect } from '@mantine/core';
import { useState } from 'react';
import { findRoleField } from '../../survey/field-roles.ts';
import { getLayerFields } from '../../survey/fields.ts';
import type { HouseholdRegister } from '../../survey/settings.ts';
import { t, translateName } from '../language/translate.ts';
import { useSurvey } from '../state/use-survey.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { joinByKey, NUMBER_FIELD } from './register-actions.ts';

/** Proposes the parcel code if both sides have one, and otherwise the name. A row number is never proposed. */
function proposeKeys(columns: readonly string[], fieldNames: readonly string[]) {
  const [pair] = (['code', 'owner'] as const)
    .map((role) => ({ column: findRoleField(columns, role), field: findRoleField(fieldNames, role) }))
    .filter(({ column, field }) => column && field);
  return { column: pair?.column ?? columns[0], field: pair?.field ?? fieldNames[0] ?? NUMBER_FIELD };
}

export function JoinControls({ workspace, register }: { workspace: Workspace; register: HouseholdRegister }) {
  const fieldNames = useSurvey(({ settings }) => getLayerFields(settings.fields, 'homesteads').map(({ name }) => name));
  const [choice, setChoice] = useState<{ column?: string; field?: string }>({});
  const { column, field } = { ...proposeKeys(register.columns, fieldNames), ...choice };
  return (
    <>
      <NativeSelect
        size="xs"
        maw={110}
        aria-label={t`Column to join on`}
        data={register.columns}
        value={column}
        onChange={({ currentTarget }) => setChoice({ ...choice, column: currentTarget.value })}
      />
      =
      <NativeSelect
        size="xs"
        maw={110}
        aria-label={t`Field to join on`}
        data={[
          { value: NUMBER_FIELD, label: t`Homestead number` },
          ...fieldNames.map((value) => ({ value, label: translateName(value) })),
        ]}
        value={field}
        onChange={({ currentTarget }) => setChoice({ ...choice, field: currentTarget.value })}
      />
      <Button size="xs" variant="default" flex="none" onClick={() => joinByKey(workspace, register, field, column)}>
        {t`Join the list`}
      </Button>
    </>
  );
}
