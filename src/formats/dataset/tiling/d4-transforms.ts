import { type Affine, composeAffines, createTranslation, invertAffine, transformPoint } from '../../../geo/affine.ts';
import { getBounds } from '../../../geometry/polygon.ts';
import { createPixels, getPixelWords, type Pixels } from '../../../platform/pixels.ts';
import type { TileLabels } from '../tile-labels.ts';

export interface TileContent {
  readonly pixels: Pixels;
  readonly labels: TileLabels;
}

const QUARTER_TURN: Affine = [0, 0, -1, 0, 1, 0];

/** The eight symmetries of a square, each from the new tile's pixels to the original's. The first is the identity. */
export function listD4Transforms(size: number): Affine[] {
  return Array.from({ length: 8 }, (_, i) =>
    composeAffines(
      createTranslation(-size / 2, -size / 2),
      [0, i < 4 ? 1 : -1, 0, 0, 0, 1],
      ...Array<Affine>(i % 4).fill(QUARTER_TURN),
      createTranslation(size / 2, size / 2),
    ),
  );
}

export const getVariantId = (id: string, transformIndex: number) =>
  transformIndex === 0 ? id : `${id}_t${transformIndex}`;

export function transformTile({ pixels, labels }: TileContent, transform: Affine): TileContent {
  const size = pixels.width;
  const [x, y] = transformPoint(transform, [0.5, 0.5]).map(Math.floor);
  const columnStride = transform[1] + transform[4] * size;
  const rowStride = transform[2] + transform[5] * size;
  const permute = <T extends Uint8Array | Uint16Array | Int32Array>(source: T, target: T) => {
    for (let row = 0, targetIndex = 0; row < size; row++) {
      let sourceIndex = y * size + x + row * rowStride;
      for (let column = 0; column < size; column++, sourceIndex += columnStride)
        target[targetIndex++] = source[sourceIndex];
    }
    return target;
  };
  const transformed = createPixels(size, size);
  permute(getPixelWords(pixels), getPixelWords(transformed));
  const inverse = invertAffine(transform);
  const objects = labels.objects.map(({ box, ...object }) => {
    const { minX, minY, maxX, maxY } = getBounds([
      transformPoint(inverse, [box.xmin - 1, box.ymin - 1]),
      transformPoint(inverse, [box.xmax, box.ymax]),
    ]);
    return { ...object, box: { xmin: minX + 1, ymin: minY + 1, xmax: maxX, ymax: maxY } };
  });
  const classes = { ...labels.classes, data: permute(labels.classes.data, new Uint8Array(size * size)) };
  const instances = permute(labels.instances, new Uint16Array(size * size));
  return { pixels: transformed, labels: { classes, instances, objects } };
}
