import { type Affine, composeAffines, createTranslation } from '../../geo/affine.ts';
import { parseTiffCrs } from '../../geo/tiff-crs.ts';
import type { DeclaredGeoreference } from '../resolve-georeference.ts';
import type { Directory } from './directory.ts';

const PIXEL_IS_POINT = 2;

export function readTiffGeoreference({ image }: Pick<Directory, 'image'>): DeclaredGeoreference {
  const keys = image.getGeoKeys() ?? {};
  const modelTransform = readModelTransform(image.fileDirectory);
  const isPoint = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT;
  return {
    pixelToCrs:
      modelTransform && isPoint ? composeAffines(createTranslation(-0.5, -0.5), modelTransform) : modelTransform,
    crs: parseTiffCrs(keys) ?? undefined,
  };
}

function readModelTransform(tags: Directory['image']['fileDirectory']): Affine | undefined {
  const matrix = tags.getValue('ModelTransformation');
  if (matrix) return [matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]];
  const [scale, tie] = [tags.getValue('ModelPixelScale'), tags.getValue('ModelTiepoint')];
  if (!scale || !tie) return undefined;
  // Some programs write a negative scale for a north-up image, and GDAL ignores the sign.
  const pixelHeight = Math.abs(scale[1]);
  return [tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * pixelHeight, 0, -pixelHeight];
}
