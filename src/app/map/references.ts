import type { Bounds, Polygon } from '../../geometry/polygon.ts';
import { indexPolygons, type SpatialIndex } from '../../geometry/polygon-index.ts';
import type { ReferenceLayer } from '../../survey/settings.ts';
import type { Survey } from '../../survey/survey.ts';
import { useDisplaySlice } from '../layers/display-slice.ts';

const indexes = new WeakMap<ReferenceLayer, SpatialIndex<Polygon>>();

/** The polygons of the visible reference layers whose bounds intersect `bounds`, in ground metres. */
export function searchReferences(survey: Survey, bounds: Bounds): Polygon[] {
  const { hiddenLayerIds } = useDisplaySlice.getState();
  return survey.settings.references
    .filter(({ name }) => !hiddenLayerIds.has(`reference/${name}`))
    .flatMap((reference) => {
      const index =
        indexes.get(reference) ?? indexPolygons(reference.features.map(({ polygon }) => survey.toGround(polygon)));
      indexes.set(reference, index);
      return index(bounds);
    });
}
