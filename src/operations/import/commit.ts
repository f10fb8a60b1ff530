import { union } from '../../geometry/overlay.ts';
import { combineEdits, type Edit } from '../../survey/edit.ts';
import { importLabels } from '../../survey/edits/importing.ts';
import { type Feature, HOMESTEAD } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import type { ImportPreview } from './preview.ts';

export interface CommitOptions {
  /** The name of a reference layer. */
  readonly name: string;
  /** Whether the file labels every building on the ground that it covers, which then becomes reviewed. */
  readonly marksReviewed?: boolean;
}

/** The one undoable edit that adds a previewed import to a survey. */
export function createImportEdit(survey: Survey, preview: ImportPreview, options: CommitOptions): Edit {
  const { shift } = preview.choices;
  const edit = createContentEdit(survey, preview, options);
  return shift && String(shift) !== String(survey.settings.datumShift)
    ? combineEdits([edit, { settings: { datumShift: shift } }])
    : edit;
}

function createContentEdit(
  survey: Survey,
  { kind, choices: { role, classField }, result }: ImportPreview,
  { name, marksReviewed }: CommitOptions,
): Edit {
  const { settings } = survey;
  if (!result) return {};
  if ('points' in result) {
    const existingPoints = new Set(settings.points.map((point) => JSON.stringify(point)));
    return {
      settings: {
        points: [...settings.points, ...result.points.filter((point) => !existingPoints.has(JSON.stringify(point)))],
      },
    };
  }
  const { layers, covered, ignored = [] } = result;
  const features = layers.flatMap((layer) => layer.features);
  if (role === 'reference')
    return { settings: { references: [...settings.references, { name, features, ...(covered && { covered }) }] } };
  if (role === 'workArea')
    return { settings: { workArea: union(features.map(({ polygon }) => survey.toGround(polygon))).map(survey.toCrs) } };

  const labels = kind === 'mask' && !classField ? omitUniformValue(features) : features.map(omitBlankValues);
  const columns = layers.flatMap((layer) => layer.columns ?? []);
  const labelEdit = importLabels(survey, role === 'homesteads' ? labels.map(markAsHomestead) : labels, columns);
  if (!marksReviewed && ignored.length === 0) return labelEdit;
  const reviewed = [...settings.reviewed, ...((marksReviewed && covered) || [])];
  return combineEdits([labelEdit, { settings: { reviewed, ignored: [...settings.ignored, ...ignored] } }]);
}

const omitBlankValues = (feature: Feature): Feature => ({
  ...feature,
  attributes: Object.fromEntries(Object.entries(feature.attributes).filter(([, value]) => value !== '')),
});

const markAsHomestead = (feature: Feature): Feature => ({
  ...feature,
  attributes: { ...feature.attributes, class: HOMESTEAD },
});

/** A mask does not name its classes, so its values stay a field. A binary mask's single value says nothing. */
function omitUniformValue(features: readonly Feature[]): readonly Feature[] {
  const isUniform = features.every(({ attributes }) => attributes.value === features[0].attributes.value);
  return isUniform ? features.map((feature) => ({ ...feature, attributes: {} })) : features;
}
