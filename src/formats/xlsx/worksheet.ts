import { RooftraceError } from '../../i18n/error.ts';
import { escapeXml, INVALID_XML_CHARACTERS, XML_DECLARATION } from '../../platform/xml.ts';
import type { OutputRow } from '../table/rows.ts';
import type { Column } from '../vector/data.ts';

export interface Worksheet {
  readonly name: string;
  /** The first row is the header. */
  readonly rows: Iterable<OutputRow>;
  /** Only needed for columns of dates. */
  readonly columns?: readonly Column[];
}

export const SPREADSHEET_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

const HEADER_STYLE = 1;
const DATE_STYLE = 2;
/** The default style shows an integer of 12 digits or more in scientific notation. */
const INTEGER_STYLE = 3;
export const STYLES = `<styleSheet xmlns="${SPREADSHEET_NAMESPACE}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="4"><xf numFmtId="0"/><xf numFmtId="0" fontId="1" applyFont="1"/>
<xf numFmtId="14" applyNumberFormat="1"/><xf numFmtId="1" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

const MAX_CELL_LENGTH = 32_767;
const MAX_ROW_COUNT = 2 ** 20;
/** Excel keeps 15 significant digits. */
const MAX_EXACT_INTEGER = 1e15 - 1;
const UNIX_EPOCH_SERIAL = 25_569;
/** Earlier serial numbers are off by the 29 February that Excel gives 1900. */
const FIRST_SERIAL_DATE = '1900-03-01';

export function* formatWorksheet({ rows, columns = [] }: Worksheet): Generator<string> {
  yield `${XML_DECLARATION}<worksheet xmlns="${SPREADSHEET_NAMESPACE}">${FROZEN_HEADER}<sheetFormatPr defaultColWidth="14" defaultRowHeight="15"/><sheetData>`;
  let header: OutputRow | undefined;
  let rowNumber = 0;
  for (const row of rows) {
    header ??= row;
    if (++rowNumber > MAX_ROW_COUNT) throw new RooftraceError('xlsx.tooManyRows', { maxRowCount: MAX_ROW_COUNT });
    const cells = row.map((value, i) => {
      if (value === undefined) return '';
      if (typeof value === 'string' && value.length > MAX_CELL_LENGTH)
        throw new RooftraceError('xlsx.valueTooLong', {
          fieldName: String(header?.[i]),
          length: value.length,
          maxLength: MAX_CELL_LENGTH,
        });
      const content =
        row === header ? ` s="${HEADER_STYLE}"${formatText(String(value))}` : formatValue(value, columns[i]?.type);
      return `<c r="${getColumnLetters(i)}${rowNumber}"${content}</c>`;
    });
    yield `<row r="${rowNumber}">${cells.join('')}</row>`;
  }
  yield '</sheetData></worksheet>';
}

const getColumnLetters = (index: number): string =>
  (index < 26 ? '' : getColumnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** The rest of a cell's start tag, and its content. */
function formatValue(value: NonNullable<OutputRow[number]>, type?: Column['type']): string {
  if (typeof value === 'boolean') return ` t="b"><v>${Number(value)}</v>`;
  if (typeof value === 'string' && type === 'date' && value >= FIRST_SERIAL_DATE)
    return ` s="${DATE_STYLE}"><v>${Date.parse(value) / 86_400_000 + UNIX_EPOCH_SERIAL}</v>`;
  if (typeof value !== 'number' || Math.abs(value) > MAX_EXACT_INTEGER) return formatText(String(value));
  return `${Number.isInteger(value) && Math.abs(value) >= 1e11 ? ` s="${INTEGER_STYLE}"` : ''}><v>${value}</v>`;
}

/** An inline string is never a formula. `_xHHHH_` is the standard's escape for a character that XML lacks. */
function formatText(text: string): string {
  const escaped = text
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
    .replace(
      INVALID_XML_CHARACTERS,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    );
  return ` t="inlineStr"><is><t${text === text.trim() ? '' : ' xml:space="preserve"'}>${escapeXml(escaped)}</t></is>`;
}
