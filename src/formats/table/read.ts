import { openFile } from '#platform/files';
import { RooftraceError } from '../../i18n/error.ts';
import type { FileRef } from '../../platform/files.ts';
import type { ReadContext } from '../format.ts';
import { FORMATS, findFormat } from '../registry.ts';
import type { Table } from './table.ts';

export async function readTable(ref: FileRef, options: Pick<ReadContext, 'encoding'> = {}): Promise<Table> {
  const file = await openFile(ref);
  const read = findFormat(file.name)?.readTable;
  if (read) return read(file, options);
  const extensions = FORMATS.flatMap((format) => (format.readTable ? format.extensions : [])).join(', ');
  throw new RooftraceError('import.unsupportedTable', { fileName: file.name, extensions });
}
