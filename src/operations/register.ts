import { openFile } from '#platform/files';
import { parseRegister } from '../deliverables/register/parse.ts';
import { findFormat } from '../formats/registry.ts';
import { createMessage } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import type { FileRef } from '../platform/files.ts';
import type { HouseholdRegister } from '../survey/settings.ts';
import type { OperationResult } from './operation.ts';

export interface ReadRegisterOptions {
  readonly file: FileRef;
  readonly sheetName?: string;
  readonly encoding?: string;
  /** Rows that share a merged cell in this column are one household. By default it is the code or the name. */
  readonly keyColumn?: string;
}

export interface ReadRegisterResult extends OperationResult {
  readonly register: HouseholdRegister;
  /** The workbook's sheets with values, the one that was read first. Empty if a sheet was chosen or there is only one. */
  readonly sheetNames: readonly string[];
}

export async function readRegister(options: ReadRegisterOptions): Promise<ReadRegisterResult> {
  const file = await openFile(options.file);
  const table = await findFormat(file.name)?.readTable?.(file, options);
  if (!table) throw new RooftraceError('register.unsupportedFormat', { fileName: file.name });
  const { register, warnings } = parseRegister(file.name, table, options.keyColumn);
  const { sheetName = '', otherSheetNames = [] } = table;
  if (otherSheetNames.length === 0) return { register, warnings, sheetNames: [] };
  const sheetWarning = createMessage('register.otherSheets', { fileName: file.name, sheetName, otherSheetNames });
  return { register, warnings: [sheetWarning, ...warnings], sheetNames: [sheetName, ...otherSheetNames] };
}
