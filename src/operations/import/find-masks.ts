import { openFile } from '#platform/files';
import { openMask } from '../../formats/mask/source.ts';
import { findFormat } from '../../formats/registry.ts';
import { type FileRef, getFileName } from '../../platform/files.ts';
import { readDirectories } from '../../raster/tiff/directory.ts';
import { isNamedLikeMask } from './classify.ts';

const SAMPLE_ROW_COUNT = 16;
const MAX_VALUE_COUNT = 64;

/** The names of the masks among `images`. A name or a single band makes an image a candidate, and its pixels decide. */
export async function findMasks(images: readonly FileRef[]): Promise<string[]> {
  const names = images.map(getFileName);
  // An unreadable file is reported when it is opened as an image.
  const results = await Promise.all(
    images.map((image, i) => isMask(image, isNamedLikeMask(names[i], names)).catch(() => false)),
  );
  return names.filter((_, i) => results[i]);
}

async function isMask(file: FileRef, hasMaskName: boolean): Promise<boolean> {
  const format = findFormat(getFileName(file));
  const isSingleBand = format?.name === 'TIFF' && (await readDirectories(await openFile(file)))[0].bandCount === 1;
  if (!format?.readLayers || !(hasMaskName || isSingleBand)) return false;
  const { height, readRows } = await openMask([file]);
  const values = new Set<number>();
  for (let i = 0; i < SAMPLE_ROW_COUNT; i++)
    for (const value of await readRows(Math.floor(((i + 0.5) * height) / SAMPLE_ROW_COUNT), 1)) values.add(value);
  // An instance mask has a value for each building.
  return values.has(0) && (values.size <= MAX_VALUE_COUNT || (isSingleBand && hasMaskName));
}
