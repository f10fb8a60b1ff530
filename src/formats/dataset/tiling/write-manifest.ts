import { composeAffines, createTranslation, getAxisScales } from '../../../geo/affine.ts';
import { getPixelToGround } from '../../../geo/georeference.ts';
import { getVariantId, listD4Transforms } from './d4-transforms.ts';
import { countVariants, type ImagePlan, type TilingPlan } from './plan.ts';

/** The first image is described at the top level. Each tile of another image repeats that image's description. */
export function writeManifest({ images, classNames, options }: TilingPlan): string {
  const transforms = listD4Transforms(options.size);
  const tiles = images.flatMap((plan, imageIndex) => {
    const gridToCrs = composeAffines(plan.grid.toImage, plan.image.placement.pixelToCrs);
    return plan.tiles.flatMap((tile) =>
      transforms.slice(0, countVariants(tile, options)).map((transform, turn) => ({
        id: getVariantId(tile.id, turn),
        split: tile.split,
        geoTransform: composeAffines(transform, createTranslation(tile.x, tile.y), gridToCrs),
        ...(turn > 0 && { turn }),
        ...(imageIndex > 0 && describeImage(plan)),
      })),
    );
  });
  const manifest = { ...describeImage(images[0]), classes: classNames, stride: options.stride, options, tiles };
  return `${JSON.stringify(manifest)}\n`;
}

function describeImage({ image: { name, placement }, grid, source: { lifting } }: ImagePlan) {
  return {
    image: name,
    crs: { name: placement.crs.name, definition: placement.crs.definition },
    metresPerPixel: getAxisScales(composeAffines(grid.toImage, getPixelToGround(placement)))[0],
    shadows: lifting
      ? { lifted: true, strength: lifting.strength ?? 1, rule: lifting.rule ?? lifting.calibration?.rule }
      : { lifted: false },
  };
}
