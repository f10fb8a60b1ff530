import type { DatasetFile } from './dataset.ts';
import type { TileLabels } from './tile-labels.ts';

export interface EncoderOptions {
  readonly classNames: readonly string[];
  /** Names VOC's directory. */
  readonly year: 2007 | 2012;
}

export interface TileInput {
  readonly id: string;
  readonly splits: readonly string[];
  readonly image: Uint8Array;
  /** With the dot. */
  readonly imageExtension: string;
  readonly labels: TileLabels;
}

/** What a dataset's index files need to know of a written tile. It is cloneable. */
export interface IndexEntry extends Pick<TileInput, 'id' | 'splits' | 'imageExtension'> {
  readonly width: number;
  readonly height: number;
  /** For a format that keeps labels in its index. */
  readonly records?: readonly object[];
}

export interface EncodedTile {
  readonly files: readonly DatasetFile[];
  readonly entry: IndexEntry;
}

/** Writes one dataset format. It has no state, so tiles can be encoded on any thread, in any order. */
export interface DatasetEncoder {
  /** Prefix of every path. */
  readonly root: string;
  readonly supportsVoid: boolean;
  readonly requiresJpeg: boolean;
  encodeTile(tile: TileInput): EncodedTile;
  encodeIndex(entries: readonly IndexEntry[]): DatasetFile[];
}

export function createIndexEntry({ id, splits, imageExtension, labels: { classes } }: TileInput): IndexEntry {
  return { id, splits, imageExtension, width: classes.width, height: classes.height };
}

export function groupBySplit(entries: readonly IndexEntry[]): Map<string, IndexEntry[]> {
  const splits = new Set(entries.flatMap((entry) => entry.splits));
  return new Map(splits.values().map((split) => [split, entries.filter((entry) => entry.splits.includes(split))]));
}
