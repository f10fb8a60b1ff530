import { ScaleLine } from 'ol/control.js';
import { DragPan, MouseWheelZoom, PinchZoom } from 'ol/interaction.js';
import OlMap from 'ol/Map.js';
import Projection from 'ol/proj/Projection.js';
import View from 'ol/View.js';
import { getAxisScales, transformPoint } from '../../geo/affine.ts';
import { getUnionBounds, type Point, type Polygon } from '../../geometry/polygon.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { syncEarlierImageLayer } from './earlier-layer.ts';
import { createImageLayer, createTileGrid, ImageSource } from './image-layer.ts';
import { trackPanning } from './panning.ts';
import { createPreviewLayer } from './preview-layer.ts';
import { syncShadowLayers } from './shadow-layers.ts';
import { createSurveyLayer } from './survey-layer.ts';
import { setViewportCentre } from './viewport-slice.ts';

/** The OpenLayers map of a workspace. */
export interface MapView {
  readonly workspace: Workspace;
  readonly map: OlMap;
  /** Whether a pointer event pans the map regardless of the active tool. */
  isPanning(event: Event): boolean;
  /** Converts ground metres to CSS pixels. */
  toScreen(point: Point): Point;
  getMetresPerPixel(): number;
  /** Fits polygons in ground metres into the view, with a margin of context. */
  flyTo(ground: readonly Polygon[]): void;
  showAll(): void;

  dispose(): void;
}

const MAX_MAGNIFICATION = 24;
/** The zoom limit of `flyTo`, which keeps the surroundings of a small building in view. */
const MIN_FIT_METRES_PER_PIXEL = 0.04;
/** Maximum pointer movement that still counts as a click. Pens and fingers move during a tap. */
const TAP_DRIFT_PIXELS = 3;

export function createMapView(target: HTMLElement, workspace: Workspace): MapView {
  const { image, survey } = workspace;
  const { extent, tileGrid } = createTileGrid(image);
  // The map is never reprojected, so its projection needs only the ground resolution for the scale bar.
  const [metresPerUnit] = getAxisScales(image.placement.crsToGround);
  const projection = new Projection({
    code: 'orthophoto',
    units: 'm',
    getPointResolution: (resolution) => resolution * metresPerUnit,
  });

  const [original, lifted, mask] = (['original', 'lifted', 'mask'] as const).map((kind) =>
    createImageLayer(new ImageSource(workspace, projection, tileGrid, kind)),
  );
  const surveyLayer = createSurveyLayer(survey, projection);

  const panning = trackPanning(target);

  const view = new View({
    projection,
    extent,
    constrainOnlyCenter: true,
    enableRotation: false,
    maxResolution: tileGrid.getResolution(0) * 2,
    minResolution: tileGrid.getResolution(tileGrid.getMaxZoom()) / MAX_MAGNIFICATION,
  });
  const map = new OlMap({
    target,
    view,
    // Tiles that wait for the pyramid build must not block requests for newer tiles.
    maxTilesLoading: 64,
    moveTolerance: TAP_DRIFT_PIXELS,
    layers: [original, lifted, mask, surveyLayer.layer],
    controls: [new ScaleLine({ minWidth: 96 })],
    // A double click finishes a polygon, so it does not zoom.
    interactions: [
      new DragPan({ condition: () => true }),
      new PinchZoom(),
      new MouseWheelZoom({ duration: 80, timeout: 20 }),
    ],
  });
  const { preview, done } = workspace.imagery.pyramidBuild ?? {};
  if (preview) {
    const layer = createPreviewLayer(preview, image.placement.pixelToCrs);
    map.getLayers().insertAt(0, layer);
    const removePreview = () => map.removeLayer(layer);
    // On failure the preview is removed at once, so that it does not hide the unreadable region.
    done?.then(() => map.once('rendercomplete', removePreview) && map.render(), removePreview);
  }
  const showAll = () => view.fit(extent, { size: [target.clientWidth, target.clientHeight] });
  map.on('moveend', () => setViewportCentre(view.getCenter() as [number, number]));
  showAll();
  const unsubscribers = [
    syncShadowLayers(lifted, mask),
    ...syncEarlierImageLayer(map, surveyLayer.layer),
    ...surveyLayer.subscriptions,
    panning.stop,
  ];

  return {
    workspace,
    map,
    isPanning: panning.isPanning,
    toScreen(point) {
      const [x, y] = map.getPixelFromCoordinate([...transformPoint(survey.groundToCrs, point)]) ?? [0, 0];
      return [x, y];
    },
    getMetresPerPixel: () => (view.getResolution() ?? 0) * metresPerUnit,
    flyTo(ground) {
      const { minX, minY, maxX, maxY } = getUnionBounds(ground.map(survey.toCrs));
      view.fit([minX, minY, maxX, maxY], {
        // The left padding clears the tool rail, and the top padding the tool options.
        padding: [64, 64, 64, 72],
        minResolution: MIN_FIT_METRES_PER_PIXEL / metresPerUnit,
      });
    },
    showAll,
    dispose() {
      for (const unsubscribe of unsubscribers) unsubscribe();
      map.dispose();
    },
  };
}
