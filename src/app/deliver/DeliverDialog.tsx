import { Button, Group, Radio, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { hasErrorCode } from '../../i18n/error.ts';
import { useIssues } from '../checks/use-issues.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { formatCount, formatNumber, t } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { useDebouncedSurvey } from '../state/use-survey.ts';
import { showTable } from '../table/table-slice.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { countShapes, downloadDelivery, resolveScope } from './deliver.ts';
import { updateDeliverSettings, useDeliverSlice } from './deliver-slice.ts';
import { GridFields, useGridTexts } from './GridFields.tsx';
import { ProductChoices } from './ProductChoices.tsx';
import { ProductOptions } from './ProductOptions.tsx';
import { SheetPreview } from './SheetPreview.tsx';

/** `failure` is the error of the previous attempt. */
export function DeliverDialog({ workspace, failure }: { workspace: Workspace; failure?: unknown }) {
  const counts = useDebouncedSurvey(countShapes);
  const { hasChecked, isCheckedOnly, products, unavailable } = resolveScope(useDeliverSlice(), counts);
  const gridTexts = useGridTexts(workspace);
  const [error, setError] = useState(failure);
  const [showsShift] = useState(gridTexts.shiftText !== '' || hasErrorCode(failure, 'crs.datumShiftRequired'));
  const describeScope = (scope: 'checked' | 'all') =>
    t`${formatCount(counts.buildings[scope], 'buildings')}, ${formatCount(counts.homesteads[scope], 'homesteads')}`;
  const submit = async () => {
    await gridTexts.apply();
    closeDialog();
    void downloadDelivery(workspace);
  };
  return (
    <Dialog title={t`Deliver`} size={920} onSubmit={() => submit().catch(setError)}>
      <div className="deliver">
        <Stack gap="xs">
          <Radio.Group
            size="xs"
            label={t`Shapes to deliver`}
            value={isCheckedOnly ? 'checked' : 'all'}
            onChange={(value) => updateDeliverSettings({ isCheckedOnly: value === 'checked' })}
          >
            <Radio
              size="xs"
              mt={4}
              value="checked"
              disabled={!hasChecked}
              label={t`Checked only: ${describeScope('checked')}`}
            />
            <Radio size="xs" mt={4} value="all" label={t`All, with suggestions: ${describeScope('all')}`} />
          </Radio.Group>
          <ProductChoices products={products} unavailable={unavailable} />
          <ProductOptions workspace={workspace} products={products} />
          <GridFields
            workspace={workspace}
            texts={gridTexts}
            showsShift={showsShift}
            onBlur={() => gridTexts.apply().then(() => setError(undefined), setError)}
          />
        </Stack>
        <SheetPreview workspace={workspace} />
      </div>
      <Group justify="space-between" wrap="nowrap">
        {error === undefined ? (
          <OpenIssues workspace={workspace} isCheckedOnly={isCheckedOnly} />
        ) : (
          <ErrorText text={formatError(error)} />
        )}
        <Button type="submit" flex="none" disabled={products.length === 0} data-autofocus>
          {t`Download`}
        </Button>
      </Group>
    </Dialog>
  );
}

function OpenIssues({ workspace, isCheckedOnly }: { workspace: Workspace; isCheckedOnly: boolean }) {
  const { result, isOutdated } = useIssues(workspace, isCheckedOnly);
  if (!result || isOutdated) return <Text size="sm" className="quiet">{t`Checking`}</Text>;
  const { openCount } = result;
  if (openCount === 0) return <Text size="sm">{t`The checks find no open issue.`}</Text>;
  const showChecks = () => {
    closeDialog();
    showTable('checks');
  };
  return (
    <Button variant="default" onClick={showChecks}>{t`Open issues: ${formatNumber(openCount)}. Show them`}</Button>
  );
}
