import { createScaling } from '../../geo/affine.ts';
import { deletePreference, readPreference, writePreference } from '../preferences.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Length of the longer side, in pixels. The WebP then takes about 10 kB of localStorage. */
const THUMBNAIL_SIZE = 256;

const getPreferenceName = (imageId: string) => `thumbnail/${imageId}`;

/** A data URL. */
export const readSurveyThumbnail = (imageId: string) => readPreference(getPreferenceName(imageId));

export const deleteSurveyThumbnail = (imageId: string) => deletePreference(getPreferenceName(imageId));

/** Stores a thumbnail of the whole image for the list of recent surveys, unless there is one. */
export async function storeSurveyThumbnail({ imageId, image, imagery, signal }: Workspace): Promise<void> {
  if (readSurveyThumbnail(imageId)) return;
  // Requesting the whole image during the first reading would delay the tiles in view.
  await imagery.pyramidBuild?.done;
  const scale = Math.max(image.width, image.height) / THUMBNAIL_SIZE;
  const size = { width: Math.ceil(image.width / scale), height: Math.ceil(image.height / scale) };
  const bitmap = await imagery.drawTile(
    { ...size, toImage: createScaling(scale, scale) },
    0,
    { kind: 'original' },
    signal,
  );
  const canvas = Object.assign(document.createElement('canvas'), size);
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  writePreference(getPreferenceName(imageId), canvas.toDataURL('image/webp', 0.6));
}
