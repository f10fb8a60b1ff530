import { basename, resolve } from 'node:path';
import { traceTileFeatures } from '../../formats/dataset/training-view.ts';
import { transformRings } from '../../geo/affine.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import type { TestSet } from '../../learning/evaluation/evaluate.ts';
import type { TestScene } from '../../learning/evaluation/predictors.ts';
import { createTestScene } from '../../learning/evaluation/test-scene.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { isBuilding } from '../../survey/shape.ts';
import { resolveImageRef } from '../image.ts';
import { type LabelFlags, loadTrustedLabels } from '../labels.ts';
import { type DataSource, findSidecarLabels, listSplitTiles } from './sources.ts';

export interface TestFlags extends GeoreferenceOverride, LabelFlags {
  readonly labels?: string;
  readonly area?: string;
  readonly split: string;
}

/** A scene with its labels, or one split of a VOC dataset. */
export async function createTestSet({ path, voc }: DataSource, flags: TestFlags): Promise<TestSet> {
  const name = basename(resolve(path)).replace(/\.(tiff?|zip)$/i, '');
  const openScene = async (): Promise<TestScene> => {
    const ref = await resolveImageRef(path, flags);
    const image = await openOrthophoto(ref);
    return createTestScene(
      ref,
      image,
      await loadTrustedLabels(flags.labels ?? findSidecarLabels(path), flags.area, image, flags),
    );
  };
  if (!voc) return { name, scenes: [openScene] };

  const createTileOpener = (id: string) => async (): Promise<TestScene> => {
    const files = await voc.readTile(id);
    const ref = { files: [files.image], given: { pixelSize: voc.getPixelSize(id) } };
    const image = await openOrthophoto(ref);
    const { buildings, unknown } = traceTileFeatures(files, voc.classMap);
    const toCrs = (polygon: Polygon) => transformRings(image.placement.pixelToCrs, polygon);
    return {
      ref,
      image,
      truth: buildings.filter(isBuilding).map((building) => ({ ...building, polygon: toCrs(building.polygon) })),
      unknown: unknown.map(toCrs),
    };
  };
  return { name, scenes: listSplitTiles({ path, voc }, flags.split).map(createTileOpener) };
}
