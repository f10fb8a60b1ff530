import { encodeJpeg } from '#platform/codecs';
import { type Affine, composeAffines, invertAffine, transformRings } from '../../geo/affine.ts';
import { getPixelToGround } from '../../geo/georeference.ts';
import { expandBounds, type Polygon } from '../../geometry/polygon.ts';
import type { Orthophoto } from '../../raster/orthophoto.ts';
import { readWindow } from '../../raster/window.ts';
import { getCoveredArea, type MatchedShape, type Matching } from './matching.ts';

export const THUMBNAIL_SIZE = 320;
const MARGIN_METRES = 6;

export interface SegmentationError {
  readonly kind: 'false negative' | 'false positive';
  readonly imageName: string;
  readonly squareMetres: number;
  /** Outlines are in the thumbnail's pixels. */
  renderThumbnail(): Promise<{ jpeg: Uint8Array; labels: Polygon[]; predictions: Polygon[] }>;
}

/** The `count` buildings with the largest false negative or false positive area. */
export function findWorstErrors(image: Orthophoto, matching: Matching, count: number): SegmentationError[] {
  const listErrors = (kind: SegmentationError['kind'], shapes: readonly MatchedShape[]) =>
    shapes.map((shape) => ({ kind, shape, squareMetres: shape.area - getCoveredArea(shape) }));
  const errors = [
    ...listErrors('false negative', matching.labelled),
    ...listErrors('false positive', matching.predicted),
  ];
  return selectWorstErrors(errors, count).map(({ shape, ...error }) => ({
    ...error,
    imageName: image.name,
    renderThumbnail: () => renderThumbnail(image, matching, shape),
  }));
}

export const selectWorstErrors = <T extends { readonly squareMetres: number }>(errors: readonly T[], count: number) =>
  errors
    .filter(({ squareMetres }) => squareMetres >= 1)
    .sort((a, b) => b.squareMetres - a.squareMetres)
    .slice(0, count);

async function renderThumbnail(image: Orthophoto, matching: Matching, shape: MatchedShape) {
  const bounds = expandBounds(shape.bounds, MARGIN_METRES);
  const { minX, minY, maxX, maxY } = bounds;
  const sideMetres = Math.max(maxX - minX, maxY - minY);
  const step = sideMetres / THUMBNAIL_SIZE;
  const toGround: Affine = [(minX + maxX - sideMetres) / 2, step, 0, (minY + maxY + sideMetres) / 2, 0, -step];
  const toImage = composeAffines(toGround, invertAffine(getPixelToGround(image.placement)));
  const [labels, predictions] = [matching.searchLabelled, matching.searchPredicted].map((search) =>
    search(expandBounds(bounds, sideMetres))
      .flatMap(({ parts }) => parts)
      .map((polygon) => transformRings(invertAffine(toGround), polygon)),
  );
  const pixels = await readWindow(image, { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE, toImage });
  return { jpeg: await encodeJpeg(pixels, 0.85), labels, predictions };
}
