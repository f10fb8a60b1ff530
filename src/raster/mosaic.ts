import RBush from 'rbush';
import {
  type Affine,
  composeAffines,
  createScaling,
  createTranslation,
  getDeterminant,
  invertAffine,
} from '../geo/affine.ts';
import { isSameCrs } from '../geo/crs.ts';
import type { Bounds } from '../geometry/polygon.ts';
import { RooftraceError } from '../i18n/error.ts';
import { getPixelWords, type Pixels } from '../platform/pixels.ts';
import type { Level } from './level.ts';
import { checkImageSize } from './limits.ts';
import type { Part } from './part.ts';
import { buildPyramid, type Pyramid } from './pyramid.ts';
import { createRect, forEachRow, intersectRects, type Rect, type Size } from './rect.ts';
import type { DeclaredGeoreference } from './resolve-georeference.ts';
import { cropGrid, getBoundsInImage, readWindow } from './window.ts';

/** A part, with its bounds in the mosaic's pixels. */
interface MosaicEntry extends Bounds {
  readonly order: number;
  readonly pyramid: Pyramid;
  readonly toPart: Affine;
}

/** World files are rounded, so a part within this distance of the mosaic's grid is aligned to it. */
const SNAP_TOLERANCE_PIXELS = 0.05;

/** Joins `parts` on the grid of the finest. Where they overlap, the later part is on top. */
export function createMosaic(name: string, parts: readonly Part[]): DeclaredGeoreference & { pyramid: Pyramid } {
  const { crs, transforms } = getPartTransforms(parts);
  const finest = transforms.reduce((best, t) =>
    Math.abs(getDeterminant(t) / getDeterminant(best)) < 0.999 ? t : best,
  );
  const partToFinest = parts.map(({ pyramid }, i) =>
    snapToGrid(composeAffines(transforms[i], invertAffine(finest)), pyramid),
  );
  const getPartBounds = (t: Affine, i: number) => getBoundsInImage({ ...parts[i].pyramid, toImage: t });
  const partBounds = partToFinest.map(getPartBounds);
  const [left, top] = (['minX', 'minY'] as const).map((side) =>
    Math.floor(Math.min(...partBounds.map((bounds) => bounds[side])) + SNAP_TOLERANCE_PIXELS),
  );
  const [right, bottom] = (['maxX', 'maxY'] as const).map((side) =>
    Math.ceil(Math.max(...partBounds.map((bounds) => bounds[side])) - SNAP_TOLERANCE_PIXELS),
  );
  const size = { width: right - left, height: bottom - top };
  checkImageSize(name, size, 'mosaic.tooLarge');

  const entries = partToFinest
    .map((t) => composeAffines(t, createTranslation(-left, -top)))
    .map(
      (t, order): MosaicEntry => ({
        ...getPartBounds(t, order),
        order,
        pyramid: parts[order].pyramid,
        toPart: invertAffine(t),
      }),
    );
  const index = new RBush<MosaicEntry>().load(entries);
  // The mosaic has the overviews that all of its parts have.
  const storedScale = Math.min(
    ...parts.map(({ pyramid }) => pyramid.levels.findLast(({ isStored }) => isStored)?.scaleX ?? 1),
  );
  const [full, ...overviews] = Array.from({ length: 1 + Math.round(Math.log2(storedScale)) }, (_, k) =>
    createMosaicLevel(index, size, 2 ** k, getMosaicBlockSize(parts)),
  );
  return {
    pyramid: buildPyramid(full, overviews),
    crs,
    pixelToCrs: composeAffines(createTranslation(left, top), finest),
  };
}

function getPartTransforms(parts: readonly Part[]) {
  // Some programs write one .prj for all the parts.
  const first = parts.find(({ crs }) => crs);
  const transforms = parts.map(({ file, crs, pixelToCrs }) => {
    if (!pixelToCrs) {
      throw new RooftraceError('mosaic.partNotGeoreferenced', { fileName: file.name });
    }
    if (crs && first?.crs && !isSameCrs(crs, first.crs, [pixelToCrs[0], pixelToCrs[3]])) {
      throw new RooftraceError('mosaic.crsMismatch', {
        fileName: file.name,
        crsName: crs.name,
        otherFileName: first.file.name,
        otherCrsName: first.crs.name,
      });
    }
    return pixelToCrs;
  });
  return { crs: first?.crs, transforms };
}

function snapToGrid(t: Affine, { width, height }: Size): Affine {
  const integerTranslation = createTranslation(Math.round(t[0]), Math.round(t[3]));
  const errorScales = [1, width, height, 1, width, height];
  return t.every((value, i) => Math.abs(value - integerTranslation[i]) * errorScales[i] < SNAP_TOLERANCE_PIXELS)
    ? integerTranslation
    : t;
}

/** The blocks of parts need not align with the mosaic's. Larger blocks reduce the fraction that is decoded twice. */
function getMosaicBlockSize(parts: readonly Part[]): Size {
  const getLargestSide = (side: keyof Size) => Math.max(...parts.map(({ pyramid }) => pyramid.levels[0].block[side]));
  return {
    width: Math.max(1024, getLargestSide('width')),
    height: getLargestSide('height') * Math.min(4, Math.ceil(1024 / getLargestSide('height'))),
  };
}

function createMosaicLevel(index: RBush<MosaicEntry>, full: Size, scale: number, block: Size): Level {
  const [width, height] = [Math.ceil(full.width / scale), Math.ceil(full.height / scale)];
  const [scaleX, scaleY] = [full.width / width, full.height / height];
  const grid = { width, height, toImage: createScaling(scaleX, scaleY) };
  const toLevelRect = ({ minX, minY, maxX, maxY }: Bounds): Rect => {
    const [x, y] = [Math.floor(minX / scaleX), Math.floor(minY / scaleY)];
    return { x, y, width: Math.ceil(maxX / scaleX) - x, height: Math.ceil(maxY / scaleY) - y };
  };
  const readInto = async (target: Pixels, x: number, y: number) => {
    const [targetRect, words] = [createRect(x, y, target), getPixelWords(target).fill(0)];
    for (const part of index.search(getBoundsInImage(cropGrid(grid, targetRect))).sort((a, b) => a.order - b.order)) {
      const rect = intersectRects(toLevelRect(part), targetRect);
      const toImage = composeAffines(cropGrid(grid, rect).toImage, part.toPart);
      const source = getPixelWords(await readWindow(part.pyramid, { ...rect, toImage }));
      forEachRow(rect, rect, targetRect, (from, to, count) => {
        for (let i = 0; i < count; i++) if (source[from + i] !== 0) words[to + i] = source[from + i];
      });
    }
  };
  return { width, height, block, readInto };
}
