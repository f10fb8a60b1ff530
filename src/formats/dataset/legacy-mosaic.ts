import { type Affine, composeAffines, createTranslation, invertAffine, transformPoint } from '../../geo/affine.ts';
import { type Crs, isLocalGrid } from '../../geo/crs.ts';
import { createBlobSource } from '../../platform/files.ts';
import { computeFingerprint } from '../../raster/fingerprint.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { MAX_PARTS } from '../../raster/limits.ts';
import { parseResolutionFromName } from './buildings.ts';
import type { Dataset } from './dataset.ts';
import { getTreeFile, readImageSize } from './files.ts';
import { removeExtension } from './paths.ts';

interface LegacyManifest {
  readonly crs?: Crs;
  readonly tiles?: readonly { id: string; geoTransform: Affine; turn?: number; crs?: Crs }[];
}

const GAP_PIXELS = 32;

const createFile = (content: BlobPart, name: string) => new File([content], name, { lastModified: 0 });

function selectTiles(dataset: Dataset) {
  const manifest: LegacyManifest = JSON.parse(dataset.manifest?.text ?? '{}');
  const stated = new Map(manifest.tiles?.map((tile) => [tile.id, tile]));
  const listed = dataset.tiles.filter(({ splits }) => splits.includes('all'));
  const tiles = (listed.length > 0 ? listed : dataset.tiles).filter(({ id }) => !stated.get(id)?.turn);
  return { manifest, stated, tiles };
}

/** The key of the mosaic's stored survey. A dataset with more tiles than a mosaic can have has none. */
export async function computeLegacyMosaicId(dataset: Dataset): Promise<string | undefined> {
  const { tiles } = selectTiles(dataset);
  if (tiles.length > MAX_PARTS) return undefined;
  const sources = [];
  for (const { imagePath } of tiles)
    sources.push(createBlobSource((await getTreeFile(dataset.files, imagePath)) as File));
  return computeFingerprint(sources);
}

/**
 * Version 0.2 opened a VOC dataset as one mosaic, and stored a survey of that image. This rebuilds the same mosaic, so the
 * layout must never change: tiles cut from one image are at their positions, and any others are in a square grid.
 */
export async function createLegacyMosaic(dataset: Dataset): Promise<{ ref: ImageRef; pixelSize?: number }> {
  const { manifest, stated, tiles } = selectTiles(dataset);
  const transforms = tiles.flatMap(({ id }) => stated.get(id) ?? []).filter(({ crs }) => !crs);
  const isPlaced = transforms.length === tiles.length;
  let side = 0;
  for (const { imagePath } of tiles) {
    const { width, height } = await readImageSize(dataset.files, imagePath);
    side = Math.max(side, width, height);
  }
  const pitch = side + GAP_PIXELS;
  const columnCount = Math.ceil(Math.sqrt(tiles.length));
  const pixelSize = dataset.manifest?.metresPerPixel ?? parseResolutionFromName(dataset.name);
  const step = pixelSize ?? 1;
  const mosaicToCrs: Affine = isPlaced
    ? transforms[0].geoTransform
    : [0, step, 0, pitch * columnCount * step, 0, -step];

  const files: File[] = [];
  for (const [i, { imagePath }] of tiles.entries()) {
    const [x, y] = isPlaced
      ? transformPoint(composeAffines(transforms[i].geoTransform, invertAffine(mosaicToCrs)), [0, 0])
      : [(i % columnCount) * pitch, Math.floor(i / columnCount) * pitch];
    const t = composeAffines(createTranslation(Math.round(x), Math.round(y)), mosaicToCrs);
    const image = (await getTreeFile(dataset.files, imagePath)) as File;
    const worldFile = [t[1], t[4], t[2], t[5], ...transformPoint(t, [0.5, 0.5])].join('\n');
    files.push(createFile(image, image.name), createFile(worldFile, `${removeExtension(image.name)}.wld`));
  }
  const { crs } = manifest;
  if (isPlaced && crs && !isLocalGrid(crs))
    files.push(
      createFile(crs.name.startsWith('EPSG:') ? crs.name : crs.definition, `${removeExtension(files[0].name)}.prj`),
    );
  return { ref: { files, folder: dataset.name.replace(/\.zip$/i, ''), keepsBorder: true }, pixelSize };
}
