import ImageLayer from 'ol/layer/Image.js';
import type Projection from 'ol/proj/Projection.js';
import ImageCanvas from 'ol/source/ImageCanvas.js';
import type { Survey } from '../../survey/survey.ts';
import { useSelectionSlice } from '../edit/selection.ts';
import { useFindingsSlice } from '../findings/findings-slice.ts';
import type { ColourScheme } from '../layers/colour-scheme.ts';
import { createColourScheme } from '../layers/colour-scheme.ts';
import { useDisplaySlice } from '../layers/display-slice.ts';
import { useReviewSlice } from '../review/review-slice.ts';
import type { Slice } from '../state/slice.ts';
import { subscribeToSurvey } from '../state/survey-events.ts';
import { useTableSlice } from '../table/table-slice.ts';
import { type PaintState, paintSurvey } from './paint-survey.ts';

const PAINTED_SLICES: readonly Pick<Slice<object>, 'watch'>[] = [
  useSelectionSlice,
  useDisplaySlice,
  useReviewSlice,
  useFindingsSlice,
  useTableSlice,
];

const getPaintState = (colourScheme: ColourScheme): PaintState => ({
  colourScheme,
  ...useSelectionSlice.getState(),
  ...useDisplaySlice.getState(),
  review: useReviewSlice.getState().review,
  findings:
    useTableSlice.getState().table === 'findings' ? useFindingsSlice.getState().findings?.result?.findings : undefined,
});

/**
 * Paints from the survey's spatial index, so the cost of an edit depends only on the shapes in view. While the map
 * moves, OpenLayers transforms the last painted canvas.
 */
export function createSurveyLayer(survey: Survey, projection: Projection) {
  const canvas = document.createElement('canvas');
  let colourScheme: ColourScheme | undefined;
  const source = new ImageCanvas({
    projection,
    ratio: 1.25,
    canvasFunction([left, , , top], resolution, pixelRatio, [width, height]) {
      Object.assign(canvas, { width: Math.round(width), height: Math.round(height) });
      const context = canvas.getContext('2d') as CanvasRenderingContext2D;
      context.scale(pixelRatio, pixelRatio);
      colourScheme ??= createColourScheme(survey, useDisplaySlice.getState().colourMode);
      const viewport = { context, width: width / pixelRatio, height: height / pixelRatio };
      paintSurvey(
        { ...viewport, screenToCrs: [left, resolution, 0, top, 0, -resolution] },
        survey,
        getPaintState(colourScheme),
      );
      return canvas;
    },
  });
  const layer = new ImageLayer({ source });
  const repaint = () => {
    const { opacity, isOverlayHidden } = useDisplaySlice.getState();
    layer.setOpacity(opacity);
    layer.setVisible(!isOverlayHidden);
    colourScheme = undefined;
    source.changed();
  };
  const subscriptions = [
    subscribeToSurvey(repaint),
    ...PAINTED_SLICES.map(({ watch }) => watch((state) => state, repaint)),
  ];
  return { layer, subscriptions };
}
