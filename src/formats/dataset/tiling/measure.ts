import { composeAffines, createScaling } from '../../../geo/affine.ts';
import { getPixelWords } from '../../../platform/pixels.ts';
import type { Orthophoto } from '../../../raster/orthophoto.ts';
import { readThumbnail } from '../../../raster/thumbnail.ts';
import { cropGrid, type Grid, readWindow } from '../../../raster/window.ts';
import { VOID } from '../../voc/palette.ts';
import { createTileMasks } from '../tile-labels.ts';
import { rasteriseWindow, type TileWindow } from './labels.ts';
import type { SplitCandidate } from './split.ts';

export type MeasuredWindow = TileWindow & SplitCandidate;

/** A window's void fraction is estimated on this many samples a side. */
const SAMPLE_SIDE = 32;

export const getWindowGrid = (grid: Grid, { x, y, size }: TileWindow) =>
  cropGrid(grid, { x, y, width: size, height: size });

/**
 * Drops the windows that would be all void, or whose buildings would be, and measures the rest. A thumbnail shows where
 * the image has data. It is coarse, so a window with buildings is dropped only after its own pixels have been read.
 */
export async function measureWindows(
  image: Orthophoto,
  grid: Grid,
  windows: readonly TileWindow[],
): Promise<MeasuredWindow[]> {
  if (windows.length === 0) return [];
  const thumbnail = await readThumbnail(image.raster);
  const thumbnailWords = getPixelWords(thumbnail);
  const toThumbnail = createScaling(thumbnail.width / image.width, thumbnail.height / image.height);
  const sampleWords = new Int32Array(SAMPLE_SIDE ** 2);
  const sampleMasks = createTileMasks(SAMPLE_SIDE, SAMPLE_SIDE);
  const fullMasks = createTileMasks(windows[0].size, windows[0].size);
  const sampleThumbnail = (window: TileWindow) => {
    const step = window.size / SAMPLE_SIDE;
    const t = composeAffines(createScaling(step, step), getWindowGrid(grid, window).toImage, toThumbnail);
    for (let i = 0; i < sampleWords.length; i++) {
      const u = (i % SAMPLE_SIDE) + 0.5;
      const v = Math.floor(i / SAMPLE_SIDE) + 0.5;
      const x = Math.floor(t[0] + u * t[1] + v * t[2]);
      const y = Math.floor(t[3] + u * t[4] + v * t[5]);
      sampleWords[i] = x >= 0 && x < thumbnail.width ? (thumbnailWords[y * thumbnail.width + x] ?? 0) : 0;
    }
    return sampleWords;
  };
  const countExactly = async (window: TileWindow, hasNoData: boolean) => {
    const { length } = rasteriseWindow(window, fullMasks).objects;
    if (length === 0 || !hasNoData) return length;
    const pixels = await readWindow(image, getWindowGrid(grid, window));
    return rasteriseWindow(window, fullMasks, getPixelWords(pixels)).objects.length;
  };

  const measured: MeasuredWindow[] = [];
  for (const window of windows) {
    const { classes, objects } = rasteriseWindow(window, sampleMasks, sampleThumbnail(window));
    const labelledFraction = classes.data.reduce((sum, label) => sum + Number(label !== VOID), 0) / SAMPLE_SIDE ** 2;
    const isEmpty = window.objects.length === 0;
    const buildingCount = isEmpty ? 0 : objects.length || (await countExactly(window, sampleWords.includes(0)));
    if (isEmpty ? labelledFraction > 0 : buildingCount > 0)
      measured.push({ ...window, labelledFraction, buildingCount });
  }
  return measured;
}
