import type { Mask } from '../../geometry/rasterise.ts';
import type { FileTree } from '../file-tree.ts';
import type { Colour } from '../voc/palette.ts';
import type { Manifest } from './manifest.ts';

export const DATASET_FORMATS = ['voc', 'coco', 'yolo'] as const;
export type DatasetFormat = (typeof DATASET_FORMATS)[number];

/** `masks` is a plain pair of image and mask directories, which is read and corrected but never newly written. */
export type DatasetLayout = DatasetFormat | 'masks';

export type DatasetFile = readonly [path: string, content: Uint8Array | string];

export interface DatasetClass {
  readonly name: string;
  readonly colour: Colour;
}

export interface DatasetTile {
  /** Unique in its dataset: the image's name without the extension, prefixed only where two images share it. */
  readonly id: string;
  readonly imagePath: string;
  readonly splits: readonly string[];
}

/** A tile's labels, the same for every layout. */
export interface TileMasks {
  /** 0 is background, `i + 1` is the dataset's `classes[i]`, and `VOID` is unlabelled. */
  readonly classes: Mask;
  /** The dataset's own instance numbers, 0 for none. Absent where the dataset does not separate instances. */
  readonly instances?: Uint16Array;
}

export interface TileChange {
  readonly tile: DatasetTile;
  readonly before: TileMasks;
  readonly after: TileMasks;
}

/** What one layout knows of a dataset. */
export interface DatasetContent {
  /** Foreground classes, in the dataset's order. */
  readonly classes: readonly DatasetClass[];
  /** False if the names are placeholders, because the masks came with several values and no legend. */
  readonly hasClassNames: boolean;
  readonly supportsVoid: boolean;
  readonly tiles: readonly DatasetTile[];
  /** For each split, the list entries that match no pair of image and labels. */
  readonly missingEntries: ReadonlyMap<string, readonly string[]>;
  readMasks(tile: DatasetTile): Promise<TileMasks>;
  /** The label files that `changes` affect, each rewritten only where its pixels or objects differ. */
  patchFiles(changes: AsyncIterable<TileChange>): AsyncIterable<DatasetFile>;
}

/** A training dataset: a list of tiles, over files that are read only on demand. */
export interface Dataset extends DatasetContent {
  readonly name: string;
  readonly layout: DatasetLayout;
  readonly files: FileTree;
  readonly manifest?: Manifest;
}
