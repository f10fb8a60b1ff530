import { unByKey } from 'ol/Observable.js';
import { useEffect } from 'react';
import { transformPoint } from '../../geo/affine.ts';
import { getDistance, getInteriorPoint, type Point } from '../../geometry/polygon.ts';
import { useToolSlice } from '../edit/tool-slice.ts';
import type { MapView } from '../map/map-view.ts';
import { listUpcomingShapes } from '../review/review.ts';
import { getOutlinerWorker } from './outliner-client.ts';

const SPACING_METRES = 30;
/** In a wider view, only this many points to each side of its centre are prefetched. */
const MAX_STEPS_FROM_CENTRE = 4;
const UPCOMING_SHAPE_COUNT = 4;

/** Points that cover the view, in ground metres and from its centre outwards. */
function listViewPoints({ map, workspace, getMetresPerPixel }: MapView): Point[] {
  const centre = transformPoint(workspace.survey.crsToGround, map.getView().getCenter() as [number, number]);
  const [xOffsets, yOffsets] = (map.getSize() ?? [0, 0]).map((pixels) => {
    const steps = Math.min(MAX_STEPS_FROM_CENTRE, Math.ceil((pixels * getMetresPerPixel()) / 2 / SPACING_METRES));
    return Array.from({ length: 2 * steps + 1 }, (_, index) => (index - steps) * SPACING_METRES);
  });
  return xOffsets
    .flatMap((x) => yOffsets.map((y): Point => [centre[0] + x, centre[1] + y]))
    .sort((a, b) => getDistance(a, centre) - getDistance(b, centre));
}

/** While the click-to-outline tool is active, embeds the queue's next buildings and the view ahead of the pointer. */
export function useOutlinerPrefetch(mapView: MapView): void {
  const isActive = useToolSlice((state) => state.toolId === 'outline');
  useEffect(() => {
    if (!isActive) return undefined;
    const worker = getOutlinerWorker(mapView.workspace);
    // A click reports the same failure, so a prefetch need not.
    const prefetch = (points: Point[]) => void worker.call((api) => api.prefetch(points)).catch(() => {});
    const prefetchAhead = () => {
      const { survey } = mapView.workspace;
      const upcoming = listUpcomingShapes(survey, UPCOMING_SHAPE_COUNT).map(({ polygon }) =>
        getInteriorPoint(survey.toGround(polygon)),
      );
      const [centre, ...others] = listViewPoints(mapView);
      prefetch([centre, ...upcoming, ...others]);
    };
    const listener = mapView.map.on('moveend', prefetchAhead);
    prefetchAhead();
    return () => {
      unByKey(listener);
      prefetch([]);
    };
  }, [mapView, isActive]);
}
