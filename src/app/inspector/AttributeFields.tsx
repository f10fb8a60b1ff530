import { NativeSelect } from '@mantine/core';
import { Fragment } from 'react';
import { setClass } from '../../survey/edits/attributes.ts';
import { MAX_NUMBER, renumberShapes } from '../../survey/edits/numbering.ts';
import { getLayerFields } from '../../survey/fields.ts';
import { listParts } from '../../survey/queries.ts';
import type { Shape } from '../../survey/shape.ts';
import { FieldInput } from '../details/FieldInput.tsx';
import { HomesteadSelect } from '../details/HomesteadSelect.tsx';
import { MetricInput } from '../details/MetricInput.tsx';
import { t, translateName } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { useSurvey } from '../state/use-survey.ts';

/** The editable properties of the selected shapes. They apply to all parts of a multipart feature. */
export function AttributeFields({ shapes }: { shapes: readonly Shape[] }) {
  const { workspace } = useMapView();
  const { survey, history } = workspace;
  const fields = useSurvey(({ settings }) => settings.fields);
  const [shape] = shapes;
  const parts = listParts(survey, shapes);
  return (
    <Fragment key={`${shape.id}/${shapes.length}`}>
      {shapes.length === 1 && (
        <MetricInput
          className="field"
          label={t`Number`}
          value={String(shape.number)}
          max={MAX_NUMBER}
          onCommit={(number = shape.number) => history.commit(renumberShapes(survey, [shape], number))}
        />
      )}
      {shape.layer === 'buildings' && <ClassSelect shapes={parts} />}
      {shape.layer === 'buildings' && shapes.length === 1 && <HomesteadSelect workspace={workspace} building={shape} />}
      {getLayerFields(fields, shape.layer).map((field) => (
        <FieldInput key={field.id} history={history} shapes={parts} field={field} />
      ))}
    </Fragment>
  );
}

function ClassSelect({ shapes }: { shapes: readonly Shape[] }) {
  const { history } = useMapView().workspace;
  const classes = useSurvey(({ settings }) => settings.classes);
  const options = classes.map(({ name }) => ({ value: name, label: translateName(name) }));
  const [{ className }] = shapes;
  const isMixed = shapes.some((shape) => shape.className !== className);
  return (
    <NativeSelect
      size="xs"
      label={t`Class`}
      className="field"
      data={isMixed ? [{ value: '', label: t`Several`, disabled: true }, ...options] : options}
      value={isMixed ? '' : className}
      onChange={({ currentTarget }) => {
        history.commit(setClass(shapes, currentTarget.value));
        currentTarget.blur();
      }}
    />
  );
}
