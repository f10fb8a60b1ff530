import type { TileAnnotation } from '../../formats/dataset/annotation.ts';
import { invertAffine, transformRings } from '../../geo/affine.ts';
import type { Georeference } from '../../geo/georeference.ts';
import { repairPolygon } from '../../geometry/overlay.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { isBuildingClassName } from '../../platform/class-names.ts';
import type { Edit } from '../../survey/edit.ts';
import { createShape } from '../../survey/edits/geometry-edit.ts';
import type { Survey } from '../../survey/survey.ts';
import type { DatasetSession } from './dataset-slice.ts';

/** Converts between a tile's annotation and a survey of that tile, so that every tool can correct it. */
export function createTileMapping(
  survey: Survey,
  { pixelToCrs }: Georeference,
  { name: fileName, surveyClasses, supportsVoid }: Pick<DatasetSession, 'name' | 'surveyClasses' | 'supportsVoid'>,
) {
  const instancesByShapeId = new Map<number, number | undefined>();
  const toCrs = (polygons: readonly Polygon[]) =>
    polygons.flatMap(repairPolygon).map((polygon) => transformRings(pixelToCrs, polygon));
  const toPixels = (polygon: Polygon) => transformRings(invertAffine(pixelToCrs), polygon);

  /** Replaces the survey's content with `annotation`. */
  function createLoadEdit({ objects, voidPolygons }: TileAnnotation): Edit {
    const put = objects.flatMap(({ label, instance, polygons }) =>
      toCrs(polygons).map((polygon) => {
        const shape = createShape(survey, { layer: 'buildings', className: surveyClasses[label - 1].name }, polygon);
        instancesByShapeId.set(shape.id, instance);
        return shape;
      }),
    );
    // Tools and detection default to the first class.
    const classes = surveyClasses.toSorted((a, b) => +isBuildingClassName(b.name) - +isBuildingClassName(a.name));
    const settings = { classes, fields: [], ignored: toCrs(voidPolygons) };
    return { put, remove: survey.listAll('buildings'), settings, isStamped: true };
  }

  /** Suggestions are left out. Throws if the dataset's files cannot hold the survey. */
  function readAnnotation(): TileAnnotation {
    const { classes, ignored } = survey.settings;
    if (ignored.length > 0 && !supportsVoid) throw new RooftraceError('dataset.voidUnsupported', { fileName });
    const accepted = survey.getContent().shapes.filter(({ status }) => status === 'accepted');
    const objects = accepted.map(({ id, layer, className, polygon }) => {
      const classId = classes.find(({ name }) => name === className)?.id;
      const label = surveyClasses.findIndex((one) => one.id === classId) + 1;
      if (label === 0 || layer !== 'buildings')
        throw new RooftraceError('dataset.unknownClass', { className, fileName });
      return { label, instance: instancesByShapeId.get(id), polygons: [toPixels(polygon)] };
    });
    return { objects, voidPolygons: ignored.map(toPixels) };
  }

  return { createLoadEdit, readAnnotation };
}
