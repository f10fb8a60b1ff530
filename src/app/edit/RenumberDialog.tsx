import { Button, Checkbox, Group, NativeSelect, NumberInput, Text, TextInput } from '@mantine/core';
import { useMemo, useState } from 'react';
import type { Point } from '../../geometry/polygon.ts';
import { isInWorkArea } from '../../survey/coverage.ts';
import { assignCodes, renumberShapes, sortAlongRoute, sortFromNorthWest } from '../../survey/edits/numbering.ts';
import { getLayerFields } from '../../survey/fields.ts';
import { getAttribute, type LayerName } from '../../survey/shape.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { formatCount, t, translateName } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { getSelectedShapes, useSelectionSlice } from './selection.ts';

/** Numbers the selection if it has several shapes, and otherwise a layer's shapes in the work area. */
export function RenumberDialog({
  workspace: { survey, history },
  route,
}: {
  workspace: Workspace;
  route?: readonly Point[];
}) {
  const [selection] = useState(() => getSelectedShapes(survey));
  const [layer, setLayer] = useState(useSelectionSlice.getState().layer);
  const [order, setOrder] = useState(route ? 'route' : 'northWest');
  const [fieldId, setFieldId] = useState('');
  const [pattern, setPattern] = useState('#####');
  const [start, setStart] = useState<number | string>(1);
  const [restarts, setRestarts] = useState(false);
  const fields = getLayerFields(survey.settings.fields, layer).filter(
    ({ type }) => type === 'text' || type === 'integer',
  );
  const field = fields.find(({ id }) => id === fieldId);
  const isPerHomestead = restarts && layer === 'buildings';

  const shapes = useMemo(() => {
    const isSelection = selection.length > 1 && selection[0].layer === layer;
    const unsorted = isSelection
      ? selection
      : survey.listShown(layer).filter(({ polygon }) => isInWorkArea(survey, survey.toGround(polygon)));
    if (order === 'route' && route) return sortAlongRoute(survey, unsorted, route);
    return order === 'northWest'
      ? sortFromNorthWest(survey, unsorted)
      : unsorted.toSorted((a, b) => a.number - b.number);
  }, [survey, selection, layer, order, route]);

  const { edit, error } = useMemo(() => {
    try {
      // The user may refer to a field by its translated name.
      const resolveName = (_: string, label: string) =>
        `{${survey.settings.fields.find(({ name }) => translateName(name) === label)?.name ?? label}}`;
      const options = { pattern: pattern.replace(/\{(.+?)\}/g, resolveName), start: Number(start), isPerHomestead };
      return {
        edit: field
          ? assignCodes(survey, shapes, { field, ...options })
          : renumberShapes(survey, shapes, options.start),
      };
    } catch (cause) {
      return { error: formatError(cause) };
    }
  }, [survey, shapes, field, pattern, start, isPerHomestead]);
  const numbered = edit?.put?.slice(0, shapes.length) ?? [];
  const examples = numbered.slice(0, 3).map(({ number, attributes }) => (field ? attributes[field.name] : number));
  const overwrittenCount = field
    ? numbered.filter(({ id }) => getAttribute(survey.get(layer, id)?.attributes ?? {}, field.name) !== undefined)
        .length
    : 0;
  const acceptedCount = numbered.filter(({ id, status }) => survey.get(layer, id)?.status !== status).length;
  const submit = () => {
    if (!edit) return;
    history.commit(edit);
    closeDialog();
  };

  return (
    <Dialog title={t`Renumber`} onSubmit={submit}>
      <Group grow>
        <NativeSelect
          label={t`Shapes`}
          value={layer}
          onChange={({ currentTarget }) => setLayer(currentTarget.value as LayerName)}
          data={[
            { value: 'buildings', label: t`Buildings` },
            { value: 'homesteads', label: t`Homesteads` },
          ]}
        />
        <NativeSelect
          label={t`Order`}
          value={order}
          onChange={({ currentTarget }) => setOrder(currentTarget.value)}
          data={[
            { value: 'northWest', label: t`North-west to south-east` },
            {
              value: 'route',
              label: route ? t`Along the route` : t`Along a route (draw it with Shift+R)`,
              disabled: !route,
            },
            { value: 'current', label: t`As numbered now` },
          ]}
        />
      </Group>
      <Group grow>
        <NativeSelect
          label={t`Write to`}
          value={field?.id ?? ''}
          onChange={({ currentTarget }) => setFieldId(currentTarget.value)}
          data={[
            { value: '', label: t`Number` },
            ...fields.map(({ id, name }) => ({ value: id, label: translateName(name) })),
          ]}
        />
        <NumberInput label={t`First number`} value={start} onChange={setStart} min={1} allowDecimal={false} required />
      </Group>
      {field && (
        <TextInput
          label={t`Pattern`}
          description={t`#### is the counter, padded with zeros. {homestead} is the homestead’s number, and {NAME} one of its fields.`}
          value={pattern}
          onChange={({ currentTarget }) => setPattern(currentTarget.value)}
        />
      )}
      {field && layer === 'buildings' && (
        <Checkbox
          label={t`Start again in each homestead`}
          checked={restarts}
          onChange={({ currentTarget }) => setRestarts(currentTarget.checked)}
        />
      )}
      <ErrorText text={error} />
      {edit && (
        <Text size="sm" role="status" className="wrapping">
          {formatCount(numbered.length, layer)}
          {examples.length > 0 && `: ${examples.join(', ')}${numbered.length > 3 ? '…' : ''}`}
          {overwrittenCount > 0 && <span className="problem"> {t`Replaces ${overwrittenCount} existing values.`}</span>}
          {acceptedCount > 0 && <span className="problem"> {t`Accepts ${acceptedCount} unchecked suggestions.`}</span>}
        </Text>
      )}
      <Group justify="end">
        <Button type="submit" disabled={numbered.length === 0}>{t`Renumber`}</Button>
      </Group>
    </Dialog>
  );
}
