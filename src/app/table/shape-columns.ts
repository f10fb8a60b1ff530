import type { CellProperty } from '../../survey/edits/cells.ts';
import { getLayerFields, isValidValue } from '../../survey/fields.ts';
import { computeBuildingAreas } from '../../survey/footprint.ts';
import { computeHomesteadTotals, findHomestead, getShapeOwner } from '../../survey/homesteads.ts';
import { getAttribute, type LayerName, type Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { formatNumber, t, translateMessage, translateName } from '../language/translate.ts';
import type { Column } from './column.ts';

export interface ShapeColumn extends Column<Shape> {
  /** What editing a cell changes. */
  readonly property?: CellProperty;
  /** Whether search and filters read the column. Areas are too costly for that. */
  readonly isSearchable?: boolean;
}

const formatArea = (value: number) => formatNumber(value, 1);

function createBuildingColumns(survey: Survey): ShapeColumn[] {
  const getHomesteadOwner = (building: Shape) => {
    const homestead = findHomestead(survey, building);
    return homestead && getShapeOwner(survey, homestead);
  };
  const homesteadColumns: ShapeColumn[] = [
    { title: t`Homestead`, read: (shape) => findHomestead(survey, shape)?.number, format: String, isSearchable: true },
    { title: t`Homestead’s owner`, read: getHomesteadOwner, isSearchable: true },
  ];
  return [
    { title: t`Footprint, m²`, read: (shape) => computeBuildingAreas(survey, shape).footprint, format: formatArea },
    { title: t`Floor area, m²`, read: (shape) => computeBuildingAreas(survey, shape).floor, format: formatArea },
    ...(survey.lastNumbers.homesteads > 0 ? homesteadColumns : []),
  ];
}

function createHomesteadColumns(survey: Survey): ShapeColumn[] {
  const getTotals = (homestead: Shape) => computeHomesteadTotals(survey, homestead);
  return [
    { title: t`Buildings`, read: (shape) => getTotals(shape).buildingCount, format: formatNumber },
    { title: t`Roofs, m²`, read: (shape) => getTotals(shape).roof, format: formatArea },
    { title: t`Footprint, m²`, read: (shape) => getTotals(shape).footprint, format: formatArea },
    { title: t`Floor area, m²`, read: (shape) => getTotals(shape).floor, format: formatArea },
  ];
}

export function createShapeColumns(survey: Survey, layer: LayerName): ShapeColumn[] {
  const { classes, fields } = survey.settings;
  const classLabels = new Map(classes.map(({ name }) => [name, translateName(name)]));
  const statusLabels = {
    suggested: translateMessage({ code: 'status.suggested' }),
    accepted: translateMessage({ code: 'status.accepted' }),
  };
  const editable = { isEditable: true, isSearchable: true };
  const detectionColumns: ShapeColumn[] = [
    {
      title: t`Confidence`,
      read: ({ confidence }) => confidence ?? undefined,
      format: (value) => `${Math.round(value * 100)}%`,
    },
    {
      ...editable,
      title: t`Class`,
      read: ({ className }) => classLabels.get(className),
      property: 'class',
      choices: [...classLabels.values()],
    },
  ];
  const fieldColumns = getLayerFields(fields, layer).map(
    (field): ShapeColumn => ({
      ...editable,
      title: translateName(field.name),
      read: ({ attributes }) => getAttribute(attributes, field.name),
      format: field.type === 'integer' || field.type === 'decimal' ? String : undefined,
      property: field,
      choices: field.type === 'choice' ? field.choices : undefined,
      isInvalid: (value) => !isValidValue(field, value),
    }),
  );
  return [
    { ...editable, title: t`Number`, read: ({ number }) => number, format: String, property: 'number' },
    { title: t`Area, m²`, read: (shape) => survey.getArea(shape), format: formatArea },
    {
      title: t`Status`,
      read: ({ status, conflicts }) =>
        conflicts ? t`merge conflict` : statusLabels[status === 'suggested' ? status : 'accepted'],
      isSearchable: true,
    },
    ...(layer === 'buildings' ? detectionColumns : []),
    ...fieldColumns,
    ...(layer === 'buildings' ? createBuildingColumns : createHomesteadColumns)(survey),
  ];
}
