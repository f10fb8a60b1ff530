import type { Crs } from '../geo/crs.ts';
import type { MessageCode } from '../i18n/catalog.ts';
import type { ByteSource, FileRef } from '../platform/files.ts';
import type { Table } from './table/table.ts';
import type { RawLayer, Writer } from './vector/data.ts';

export interface ReadContext {
  /** The file and its sidecars. */
  readonly files: readonly FileRef[];
  /** The text encoding that the user chose. It overrides the file's declaration. */
  readonly encoding?: string;
  /** The CRS that the user chose. It overrides the file's, which may then be unknown. */
  readonly crs?: Crs;
}

/** A file format and its capabilities. Each reader and writer is imported on first use. */
export interface Format {
  readonly name: string;
  readonly kind: 'vector' | 'table' | 'project' | 'archive' | 'image' | 'model' | 'report';
  /** In lower case. The first is the one that Rooftrace writes. */
  readonly extensions: readonly string[];
  /** The names of the companion files that a file may have. `fileName` and `stem` are in lower case. */
  listSidecars?(fileName: string, stem: string): readonly string[];
  readLayers?(file: ByteSource, context: ReadContext): Promise<RawLayer[]>;
  readTable?(
    file: ByteSource,
    context: Pick<ReadContext, 'encoding'> & { readonly sheetName?: string },
  ): Promise<Table>;
}

/** A format that features can be exported to. */
export interface VectorFormat extends Format {
  /** The description in the export menu. */
  readonly purpose: MessageCode;
  /** The constraint on the output CRS: always geographic, geographic unless one is chosen, or always projected. */
  readonly crs?: 'lon-lat' | 'lon-lat-by-default' | 'grid';
  loadWriter(): Promise<Writer>;
}
