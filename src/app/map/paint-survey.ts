import {
  type Affine,
  composeAffines,
  getAxisScales,
  invertAffine,
  transformPoint,
  transformRings,
} from '../../geo/affine.ts';
import { type Bounds, createRectangle, getBounds, getInteriorPoint, type Polygon } from '../../geometry/polygon.ts';
import { findPolygonsNear } from '../../survey/coverage.ts';
import { getOwner } from '../../survey/fields.ts';
import { getFootprint } from '../../survey/footprint.ts';
import type { Feature, LayerName } from '../../survey/shape.ts';
import type { ShapeEntry } from '../../survey/shape-index.ts';
import type { Survey } from '../../survey/survey.ts';
import type { ColourScheme } from '../layers/colour-scheme.ts';
import type { MapLayerId } from '../layers/display-slice.ts';
import type { ReviewSession } from '../review/review-slice.ts';
import { drawLabel, drawMarkers, drawPolygons, type PolygonStyle } from './canvas-drawing.ts';
import { COLOURS } from './colours.ts';
import { searchReferences } from './references.ts';

interface Viewport {
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  readonly screenToCrs: Affine;
}

export interface PaintState {
  readonly layer: LayerName;
  readonly selectedIds: ReadonlySet<number>;
  readonly hiddenLayerIds: ReadonlySet<MapLayerId>;
  readonly colourScheme: ColourScheme;
  readonly isFilled: boolean;
  readonly review?: ReviewSession;
  readonly findings?: readonly Feature[];
}

/** With more shapes in view, each is drawn as a marker. */
const MAX_OUTLINES = 5000;
const MAX_REFERENCE_OUTLINES = 20_000;
const MAX_LABELS = 300;
const MIN_LABEL_PIXELS_PER_METRE = 1.5;
const MIN_FOOTPRINT_PIXELS_PER_METRE = 8;
const FILL_OPACITY = 0.14;

function createPainter({ context, width, height, screenToCrs }: Viewport, survey: Survey) {
  const crsToScreen = invertAffine(screenToCrs);
  const groundToScreen = composeAffines(survey.groundToCrs, crsToScreen);
  const [viewRing] = transformRings(screenToCrs, [createRectangle(0, 0, width, height)]);
  const groundBounds: Bounds = getBounds(survey.toGround([viewRing])[0]);
  const drawInCrs = (polygons: readonly Polygon[], style: PolygonStyle) =>
    drawPolygons(context, polygons, crsToScreen, style);
  return {
    context,
    crsToScreen,
    viewRing,
    groundBounds,
    pixelsPerMetre: getAxisScales(groundToScreen)[0],
    drawInCrs,
    drawOnGround: (polygons: readonly Polygon[], style: PolygonStyle) =>
      drawPolygons(context, polygons, groundToScreen, style),
    /** `visibleCount` is the number of the layer's shapes in view. */
    drawShapes(entries: readonly ShapeEntry[], visibleCount: number, style: PolygonStyle) {
      if (visibleCount > MAX_OUTLINES) drawMarkers(context, entries, groundToScreen, style.colour);
      else
        drawInCrs(
          entries.map(({ shape }) => shape.polygon),
          style,
        );
    },
  };
}

type Painter = ReturnType<typeof createPainter>;

export function paintSurvey(viewport: Viewport, survey: Survey, state: PaintState): void {
  const painter = createPainter(viewport, survey);
  const searchLayer = (layer: LayerName) =>
    state.hiddenLayerIds.has(layer) ? [] : survey.searchShown(layer, painter.groundBounds);
  const entries = { homesteads: searchLayer('homesteads'), buildings: searchLayer('buildings') };
  paintGround(painter, survey, state);
  paintHomesteads(painter, entries.homesteads, state);
  paintBuildings(painter, survey, entries.buildings, state);

  const disputedShapes = [...entries.homesteads, ...entries.buildings]
    .map(({ shape }) => shape)
    .filter(({ flag, conflicts }) => flag || conflicts);
  const alarmPolygons = [...disputedShapes, ...(state.findings ?? [])].map(({ polygon }) => polygon);
  painter.drawInCrs(alarmPolygons, { colour: COLOURS.alarm, lineWidth: 2.5 });
  const selectedEntries = entries[state.layer].filter(({ shape }) => state.selectedIds.has(shape.id));
  painter.drawShapes(selectedEntries, entries[state.layer].length, { colour: COLOURS.selected, lineWidth: 2 });
  if (state.review?.kind === 'sweep')
    painter.drawOnGround([state.review.cells[state.review.index]], { colour: COLOURS.selected, lineWidth: 2 });

  paintHomesteadLabels(painter, entries.homesteads);
  if (!state.hiddenLayerIds.has('points')) paintPoints(painter, survey, viewport);
}

function paintGround(painter: Painter, survey: Survey, { hiddenLayerIds, review }: PaintState): void {
  const { reviewed, ignored, workArea } = survey.settings;
  if (review?.kind === 'sweep' || !hiddenLayerIds.has('reviewed'))
    painter.drawInCrs(findPolygonsNear(reviewed, painter.viewRing), {
      colour: COLOURS.reviewed,
      fillOpacity: 0.16,
      lineWidth: 0,
    });
  painter.drawInCrs(findPolygonsNear(ignored, painter.viewRing), {
    colour: COLOURS.ignored,
    fillOpacity: 0.5,
    lineWidth: 0,
  });
  if (!hiddenLayerIds.has('workArea'))
    painter.drawInCrs(workArea, { colour: COLOURS.selected, lineWidth: 2, isDashed: true });
  const references = searchReferences(survey, painter.groundBounds);
  if (references.length <= MAX_REFERENCE_OUTLINES)
    painter.drawOnGround(references, { colour: COLOURS.reference, lineWidth: 1.5 });
}

function paintHomesteads(painter: Painter, entries: readonly ShapeEntry[], { isFilled, layer }: PaintState): void {
  const fillOpacity = isFilled && layer === 'homesteads' ? FILL_OPACITY : 0;
  for (const [isDashed, group] of Map.groupBy(entries, ({ shape }) => shape.status === 'suggested'))
    painter.drawShapes(group, entries.length, { colour: COLOURS.homestead, lineWidth: 2, fillOpacity, isDashed });
}

function paintBuildings(
  painter: Painter,
  survey: Survey,
  entries: readonly ShapeEntry[],
  { colourScheme, isFilled }: PaintState,
): void {
  for (const [{ colour }, group] of Map.groupBy(entries, ({ shape }) => colourScheme.getCategory(shape))) {
    painter.drawShapes(group, entries.length, { colour, fillOpacity: isFilled ? FILL_OPACITY : 0 });
    if (painter.pixelsPerMetre < MIN_FOOTPRINT_PIXELS_PER_METRE) continue;
    const footprints = group.map(({ shape }) => getFootprint(survey, shape)).filter((footprint) => !!footprint);
    painter.drawOnGround(footprints, { colour, lineWidth: 0.75, isDashed: true });
  }
}

function paintHomesteadLabels({ context, crsToScreen, pixelsPerMetre }: Painter, entries: readonly ShapeEntry[]): void {
  if (entries.length > MAX_LABELS || pixelsPerMetre < MIN_LABEL_PIXELS_PER_METRE) return;
  for (const { shape } of entries) {
    const text = [shape.number, getOwner(shape.attributes)].join(' ');
    drawLabel(context, transformPoint(crsToScreen, getInteriorPoint(shape.polygon)), text, COLOURS.homestead);
  }
}

function paintPoints({ context, crsToScreen }: Painter, survey: Survey, { width, height }: Viewport): void {
  const points = survey.settings.points
    .map(({ name, at }) => {
      const [x, y] = transformPoint(crsToScreen, at);
      return { name, x, y };
    })
    .filter(({ x, y }) => x > 0 && y > 0 && x < width && y < height);
  context.fillStyle = COLOURS.point;
  for (const { x, y } of points) context.fillRect(x - 2.5, y - 2.5, 5, 5);
  if (points.length <= MAX_LABELS)
    for (const { name, x, y } of points) drawLabel(context, [x, y - 8], name, COLOURS.selected);
}
