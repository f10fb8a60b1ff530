import { openFile } from '#platform/files';
import { type FileRef, getFileName } from '../../platform/files.ts';
import { getPixelWords } from '../../platform/pixels.ts';
import { groupImageFiles } from '../../raster/image-ref.ts';
import { readRect } from '../../raster/level.ts';
import { openRaster } from '../../raster/raster.ts';
import type { DeclaredGeoreference } from '../../raster/resolve-georeference.ts';
import { readAuxXml, readPrj, readWorldFile } from '../../raster/sidecars.ts';
import { type Directory, readDirectories } from '../../raster/tiff/directory.ts';
import { readTiffGeoreference } from '../../raster/tiff/georeference.ts';
import { PALETTE, VOID } from '../voc/palette.ts';

export interface MaskSource extends DeclaredGeoreference {
  readonly width: number;
  readonly height: number;
  /** One value for each pixel, with 0 for nodata. */
  readRows(top: number, rowCount: number): Promise<Int32Array | Float64Array>;
}

/** The value of a pixel in PASCAL VOC's colour for unlabelled ground. */
export const VOID_VALUE = -(2 ** 31);

const INDEX_BY_COLOUR = new Map(
  PALETTE.map(([r, g, b], index) => [r | (g << 8) | (b << 16), index === VOID ? VOID_VALUE : index]),
);

/** An 8-bit mask goes through the image reader, which is much faster than the general one for other sample types. */
export async function openMask(files: readonly FileRef[]): Promise<MaskSource> {
  const isTiff = /tiff?$/i.test(getFileName(files[0]));
  const [directory] = isTiff ? await readDirectories(await openFile(files[0])) : [];
  if (directory?.bandCount === 1 && (directory.bitsPerSample !== 8 || directory.sampleFormat !== 1))
    return openNumericMask(files, directory);
  const { width, height, levels, crs, pixelToCrs } = await openRaster({ files, keepsBorder: true });
  const readRows = async (y: number, rowCount: number) => {
    const words = getPixelWords(await readRect(levels[0], { x: 0, y, width, height: rowCount }));
    return convertColoursToValues(new Int32Array(words.buffer, words.byteOffset, words.length));
  };
  return { width, height, crs, pixelToCrs, readRows };
}

async function openNumericMask(files: readonly FileRef[], directory: Directory): Promise<MaskSource> {
  const { image, width, height } = directory;
  const [{ worldFile, prj, auxXml }] = groupImageFiles({ files });
  const auxMetadata = auxXml ? await readAuxXml(auxXml) : {};
  const noData = auxMetadata.noData ?? directory.noData;
  const embedded = await readTiffGeoreference(directory);
  return {
    width,
    height,
    pixelToCrs:
      auxMetadata.pixelToCrs ?? embedded.pixelToCrs ?? (worldFile ? await readWorldFile(worldFile) : undefined),
    crs: auxMetadata.crs ?? embedded.crs ?? (prj ? await readPrj(prj) : undefined),
    async readRows(top, rowCount) {
      const samples = await image.readRasters({ window: [0, top, width, top + rowCount], interleave: true });
      const values = new Float64Array(samples);
      for (let i = 0; i < values.length; i++) if (values[i] === noData || Number.isNaN(values[i])) values[i] = 0;
      return values;
    },
  };
}

/** More levels of grey than this, in a mask that is mostly white, come from anti-aliasing or lossy compression. */
const MAX_CRISP_LEVELS = 8;

/** In place. A grey becomes its level, and a colour of PASCAL VOC's palette its index. */
function convertColoursToValues(pixels: Int32Array): Int32Array {
  const greyCounts = new Uint32Array(256);
  for (let i = 0; i < pixels.length; i++) {
    const colour = pixels[i] & 0xffffff;
    const isGrey = colour === (colour & 255) * 0x010101;
    if (isGrey) greyCounts[colour & 255]++;
    pixels[i] = isGrey ? colour & 255 : (INDEX_BY_COLOUR.get(colour) ?? colour);
  }
  const isAntiAliased =
    greyCounts.filter(Boolean).length > MAX_CRISP_LEVELS && greyCounts[255] * 2 > pixels.length - greyCounts[0];
  return isAntiAliased ? pixels.map((value) => (value >= 128 ? 255 : 0)) : pixels;
}
