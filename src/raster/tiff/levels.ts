import { getPixelWords, type Pixels } from '../../platform/pixels.ts';
import { isLargeBlock } from '../decoded-block-cache.ts';
import { type Level, readRect } from '../level.ts';
import type { ReadContext } from '../part.ts';
import { buildPyramid, type Pyramid } from '../pyramid.ts';
import { clipRect, createRect, forEachRow, intersectRects, listGridRects } from '../rect.ts';
import { createBlockReader, getBlockRanges, getBlockSize, listBlocks } from './blocks.ts';
import { type ColourConverter, checkIsColourImage, createColourConverter, estimateWhiteLevel } from './colour.ts';
import type { Directory } from './directory.ts';

const WHITE_SAMPLE_BLOCKS = 16;

/** `directories` holds the full-resolution image first, then its overviews and masks, internal or external. */
export async function createTiffPyramid(directories: readonly Directory[], context: ReadContext): Promise<Pyramid> {
  const [full] = directories;
  checkIsColourImage(full);
  await probeBlocks(full, context);
  const findMask = ({ width, height }: Directory) =>
    directories.find((other) => other.isMask && other.width === width && other.height === height);
  const openLevel = async (directory: Directory, convertColour: ColourConverter) =>
    context.blockCache.wrapLevel(await createDirectoryLevel(directory, convertColour));
  const openMaskedLevel = async (directory: Directory) => {
    const level = await openLevel(
      directory,
      createColourConverter(full, directory, () => context.whiteLevel),
    );
    const mask = findMask(directory);
    return mask ? applyMask(level, await openLevel(mask, convertMask)) : level;
  };
  // An overview without the image's alpha or mask would show nodata as ground.
  const overviews = directories.filter(
    (directory) =>
      directory.isOverview &&
      !directory.isMask &&
      directory.bandCount === full.bandCount &&
      (!findMask(full) || findMask(directory)),
  );
  return buildPyramid(await openMaskedLevel(full), await Promise.all(overviews.map(openMaskedLevel)));
}

/**
 * Decodes the last block, which an incomplete copy corrupts. For samples of over 8 bits, it also estimates the white
 * level.
 */
async function probeBlocks(full: Directory, context: ReadContext): Promise<void> {
  const read = await createBlockReader(full);
  const blocks = listBlocks(full).filter((blockRect) => getBlockRanges(full, blockRect)[0].length > 0);
  if (blocks.length === 0) return;
  if (full.bitsPerSample === 8)
    return isLargeBlock(full.blockWidth * full.blockHeight) ? undefined : read(blocks.slice(-1), () => {});
  // Golden-ratio steps do not alias with the columns of tiles.
  const sample = Array.from({ length: WHITE_SAMPLE_BLOCKS }, (_, i) =>
    Math.floor(((0.5 + i * 0.618034) % 1) * blocks.length),
  );
  await read(
    [...new Set([...sample, blocks.length - 1])].map((i) => blocks[i]),
    (_, planes) => {
      if (planes) context.whiteLevel = Math.max(context.whiteLevel, estimateWhiteLevel(full, planes));
    },
  );
}

const convertMask: ColourConverter =
  ([{ samples }], target) =>
  (from, to, count) => {
    for (let i = 0; i < count; i++) target[to + i] = samples[from + i] === 0 ? 0 : -1;
  };

function applyMask(level: Level, mask: Level): Level {
  const readInto = async (target: Pixels, x: number, y: number) => {
    const [maskPixels] = await Promise.all([readRect(mask, createRect(x, y, target)), level.readInto(target, x, y)]);
    const [words, maskWords] = [getPixelWords(target), getPixelWords(maskPixels)];
    for (let i = 0; i < words.length; i++) words[i] &= maskWords[i];
  };
  return { ...level, readInto };
}

async function createDirectoryLevel(directory: Directory, convertColour: ColourConverter): Promise<Level> {
  const read = await createBlockReader(directory);
  const block = getBlockSize(directory);
  const readInto = (target: Pixels, x: number, y: number) => {
    const [targetRect, words] = [createRect(x, y, target), getPixelWords(target)];
    const requested = clipRect(targetRect, directory);
    return read(listGridRects(requested, block), (blockRect, planes) =>
      forEachRow(
        intersectRects(blockRect, requested),
        blockRect,
        targetRect,
        planes ? convertColour(planes, words) : (_, to, count) => words.fill(0, to, to + count),
      ),
    );
  };
  return { width: directory.width, height: directory.height, block, readInto };
}
