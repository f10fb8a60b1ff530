import { LRUCache } from 'lru-cache';
import { type Affine, composeAffines, invertAffine } from '../../../geo/affine.ts';
import { getBounds } from '../../../geometry/polygon.ts';
import type { Shape } from '../../../survey/shape.ts';
import { drawPolygons } from '../../map/canvas-drawing.ts';
import { COLOURS } from '../../map/colours.ts';
import { useShadowSlice } from '../../shadows/shadow-slice.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const WIDTH = 480;
const HEIGHT = 360;
/** The shape fits a central square of this size, which survives cropping the thumbnail to a tile's aspect ratio. */
const SHAPE_SIZE_PIXELS = 230;
/** A small shed still shows this much ground around it. */
const MIN_SHAPE_SIZE_METRES = 9;

/** The current page, the next and the previous one. */
const bitmaps = new LRUCache<string, Promise<ImageBitmap>>({ max: 36 });

/** Maps thumbnail pixels to ground metres, with the shape at the centre. */
function getThumbnailToGround({ survey }: Workspace, shape: Shape): Affine {
  const { minX, minY, maxX, maxY } = getBounds(survey.toGround(shape.polygon)[0]);
  const scale = Math.max(maxX - minX, maxY - minY, MIN_SHAPE_SIZE_METRES) / SHAPE_SIZE_PIXELS;
  return [(minX + maxX - scale * WIDTH) / 2, scale, 0, (minY + maxY + scale * HEIGHT) / 2, 0, -scale];
}

/** The imagery around a shape, with shadows lifted if they are on the map. */
export function loadThumbnail(workspace: Workspace, shape: Shape): Promise<ImageBitmap> {
  const { imageId, image, imagery, survey, signal } = workspace;
  const { isOn, rule } = useShadowSlice.getState();
  const style = { kind: isOn ? 'lifted' : 'original', rule } as const;
  const toImage = composeAffines(
    getThumbnailToGround(workspace, shape),
    survey.groundToCrs,
    invertAffine(image.placement.pixelToCrs),
  );
  const key = JSON.stringify([imageId, toImage, style]);
  const bitmap =
    bitmaps.get(key) ?? imagery.drawTile({ width: WIDTH, height: HEIGHT, toImage }, shape.number, style, signal);
  bitmaps.set(key, bitmap);
  bitmap.catch(() => bitmaps.delete(key));
  return bitmap;
}

/** Paints the imagery, the neighbours' outlines in white, and the shape's own outline. */
export async function paintThumbnail(canvas: HTMLCanvasElement, workspace: Workspace, shape: Shape): Promise<void> {
  const { survey } = workspace;
  const bitmap = await loadThumbnail(workspace, shape);
  const context = Object.assign(canvas, { width: WIDTH, height: HEIGHT }).getContext('2d') as CanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  const toGround = getThumbnailToGround(workspace, shape);
  const [minX, scale, , maxY] = toGround;
  const neighbours = survey
    .searchShown(shape.layer, { minX, maxY, maxX: minX + scale * WIDTH, minY: maxY - scale * HEIGHT })
    .filter((entry) => entry.shape.id !== shape.id)
    .map((entry) => entry.shape.polygon);
  const crsToThumbnail = composeAffines(survey.crsToGround, invertAffine(toGround));
  drawPolygons(context, neighbours, crsToThumbnail, { colour: '#fffa', lineWidth: 1 });
  drawPolygons(context, [shape.polygon], crsToThumbnail, { colour: COLOURS.suggested, lineWidth: 2.5 });
}
