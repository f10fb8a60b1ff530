import { RooftraceError } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import { createTextDecoder } from '../text.ts';

/** A group code and its value. */
export type Group = readonly [code: number, value: string];

/** The groups from one code 0 to the next: an entity, a table entry or a section marker. */
export interface DxfRecord {
  readonly type: string;
  readonly groups: Group[];
}

const CHUNK_BYTES = 2 ** 18;
const FIRST_UTF8_VERSION = 'AC1021';

export const findText = (groups: readonly Group[], code: number) => groups.find((group) => group[0] === code)?.[1];

export const findNumber = (groups: readonly Group[], code: number, fallback = 0) =>
  Number(findText(groups, code) ?? fallback);

/** Returns the declared encoding: UTF-8 from AutoCAD 2007, and before it the header's code page. */
async function readDeclaredEncoding(file: ByteSource): Promise<string | undefined> {
  const header = new TextDecoder('latin1').decode(await file.read(0, 2 ** 16));
  if (header.startsWith('AutoCAD Binary DXF') || /^AC10\d\d/.test(header))
    throw new RooftraceError('dxf.binary', { fileName: file.name });
  const findVariable = (name: string) => new RegExp(`\\$${name}\\s+\\d+\\s+(\\S+)`).exec(header)?.[1];
  if ((findVariable('ACADVER') ?? '') >= FIRST_UTF8_VERSION || header.startsWith('ï»¿')) return 'utf-8';
  return findVariable('DWGCODEPAGE')
    ?.replace(/^(dos|iso)(?=\d)/i, '')
    .replace(/^undefined$/i, 'utf-8');
}

/** Streams the records of an ASCII DXF to `visitRecord`. Groups before the first code 0 form a record without a type. */
export async function readRecords(
  file: ByteSource,
  chosenEncoding: string | undefined,
  visitRecord: (record: DxfRecord) => void,
): Promise<void> {
  const fileName = file.name;
  const declaredEncoding = await readDeclaredEncoding(file);
  const decode = createTextDecoder(fileName, chosenEncoding ?? declaredEncoding);
  let record: DxfRecord = { type: '', groups: [] };
  let remainder = '';
  let lineNumber = 1;
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const isLast = offset + CHUNK_BYTES >= file.size;
    const text = remainder + decode(await file.read(offset, CHUNK_BYTES), { stream: !isLast });
    const lines = (isLast ? `${text}\n` : text).split(/\r*\n/);
    // The last line may be incomplete, and a code needs its value.
    remainder = lines.splice((lines.length - 1) & ~1).join('\n');
    for (let index = 0; index < lines.length; index += 2, lineNumber += 2) {
      const [code, value] = [lines[index].trim() === '' ? NaN : Number(lines[index]), lines[index + 1]];
      if (!Number.isInteger(code)) throw new RooftraceError('dxf.invalidGroup', { fileName, lineNumber });
      if (code !== 0) record.groups.push([code, value]);
      else {
        visitRecord(record);
        record = { type: value.trim(), groups: [] };
        if (record.type === 'EOF') return;
      }
    }
  }
  throw new RooftraceError('dxf.truncated', { fileName });
}
