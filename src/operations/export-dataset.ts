import { decodeImage, encodeJpeg } from '#platform/codecs';
import { applyCorrection, areMasksEqual, type TileAnnotation, traceMasks } from '../formats/dataset/annotation.ts';
import type { Dataset, DatasetFormat, DatasetTile, TileChange } from '../formats/dataset/dataset.ts';
import type { EncoderOptions, IndexEntry } from '../formats/dataset/encoder.ts';
import { createEncoder } from '../formats/dataset/encoders.ts';
import { openTreeFile, readImageSize } from '../formats/dataset/files.ts';
import { MANIFEST_NAME } from '../formats/dataset/manifest.ts';
import { getExtension } from '../formats/dataset/paths.ts';
import { listPrimarySplits } from '../formats/dataset/splits.ts';
import { createTileMasks, rasteriseObjects } from '../formats/dataset/tile-labels.ts';
import { JPEG_QUALITY } from '../formats/dataset/tiling/options.ts';
import type { FileSink } from '../formats/file-sink.ts';
import { VOID } from '../formats/voc/palette.ts';
import { fillPolygon } from '../geometry/rasterise.ts';
import { createMessage, type Message } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import { readAll } from '../platform/files.ts';
import { type Job, runConcurrently } from '../platform/job.ts';
import type { OperationResult } from './operation.ts';

export interface ExportDatasetOptions extends Partial<Pick<EncoderOptions, 'year'>> {
  readonly dataset: Dataset;
  /** Defaults to the dataset's own layout. */
  readonly format?: DatasetFormat;
  /** Corrected labels, by tile id. */
  readonly corrections?: ReadonlyMap<string, TileAnnotation>;
}

export interface ExportDatasetResult extends OperationResult {
  readonly tileCount: number;
}

const FILE_CONCURRENCY = 8;

/** Writes a dataset with its corrections: file for file in its own layout, or converted tile by tile to another. */
export async function exportDataset(
  options: ExportDatasetOptions,
  sink: FileSink,
  job: Job = {},
): Promise<ExportDatasetResult> {
  const { dataset, format } = options;
  const isConversion = format !== undefined && format !== dataset.layout;
  const warnings = await (isConversion
    ? convertTiles({ ...options, format }, sink, job)
    : copyFiles(options, sink, job));
  return { tileCount: dataset.tiles.length, warnings };
}

async function copyFiles({ dataset, corrections }: ExportDatasetOptions, sink: FileSink, job: Job): Promise<Message[]> {
  async function* listChanges(): AsyncIterable<TileChange> {
    for (const tile of dataset.tiles) {
      const correction = corrections?.get(tile.id);
      if (!correction) continue;
      job.signal?.throwIfAborted();
      const before = await dataset.readMasks(tile);
      const after = applyCorrection(before, correction);
      if (!areMasksEqual(before, after)) yield { tile, before, after };
    }
  }
  const unchangedPaths = new Set(dataset.files.keys());
  for await (const [path, content] of dataset.patchFiles(listChanges())) {
    unchangedPaths.delete(path);
    await sink(path, content);
  }
  const copyFile = async (path: string) => sink(path, await readAll(await openTreeFile(dataset.files, path)));
  await runConcurrently(FILE_CONCURRENCY, [...unchangedPaths], copyFile, job);
  return [];
}

async function convertTiles(
  { dataset, format, corrections, year = 2012 }: ExportDatasetOptions & { format: DatasetFormat },
  sink: FileSink,
  job: Job,
): Promise<Message[]> {
  const { files, tiles, classes } = dataset;
  const encoder = createEncoder(format, { classNames: classes.map(({ name }) => name), year });
  const entries = new Map<DatasetTile, IndexEntry>();
  let voidTileCount = 0;
  let reencodedCount = 0;
  const convertTile = async (tile: DatasetTile) => {
    const [stored, size] = await Promise.all([dataset.readMasks(tile), readImageSize(files, tile.imagePath)]);
    if (size.width !== stored.classes.width || size.height !== stored.classes.height)
      throw new RooftraceError('dataset.labelSizeMismatch', { fileName: tile.imagePath });
    const correction = corrections?.get(tile.id);
    const { objects, voidPolygons } = traceMasks(correction ? applyCorrection(stored, correction) : stored);
    const background = createTileMasks(size.width, size.height);
    if (encoder.supportsVoid) for (const polygon of voidPolygons) fillPolygon(background.classes, polygon, VOID);
    else if (voidPolygons.length > 0) voidTileCount++;

    const bytes = await readAll(await openTreeFile(files, tile.imagePath));
    const isReencoded = encoder.requiresJpeg && !/\.jpe?g$/i.test(tile.imagePath);
    if (isReencoded) reencodedCount++;
    const { files: tileFiles, entry } = encoder.encodeTile({
      id: tile.id,
      splits: listPrimarySplits(tile),
      image: isReencoded ? await encodeJpeg(await decodeImage(bytes), JPEG_QUALITY) : bytes,
      imageExtension: encoder.requiresJpeg ? '.jpg' : getExtension(tile.imagePath),
      labels: rasteriseObjects(background, objects),
    });
    entries.set(tile, entry);
    await Promise.all(tileFiles.map((file) => sink(...file)));
  };
  await runConcurrently(FILE_CONCURRENCY, tiles, convertTile, job);
  for (const file of encoder.encodeIndex(tiles.flatMap((tile) => entries.get(tile) ?? []))) await sink(...file);
  if (dataset.manifest) await sink(encoder.root + MANIFEST_NAME, dataset.manifest.text);

  const missing = [...new Set([...dataset.missingEntries.values()].flat())];
  return [
    missing.length > 0 && createMessage('dataset.entriesSkipped', { count: missing.length, example: missing[0] }),
    voidTileCount > 0 && createMessage('dataset.voidDropped', { count: voidTileCount }),
    reencodedCount > 0 && createMessage('dataset.imagesReencoded', { count: reencodedCount }),
    !dataset.hasClassNames && createMessage('dataset.classesUnnamed', { count: classes.length }),
  ].filter((warning) => warning !== false);
}
