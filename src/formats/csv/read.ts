import { dsvFormat } from 'd3-dsv';
import { RooftraceError } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import type { ReadContext } from '../format.ts';
import type { Table } from '../table/table.ts';
import { readText } from '../text.ts';

const MAX_BYTES = 20e6;
const SAMPLE_CHARACTERS = 20_000;

/** In order of precedence on a tie: a comma may be a decimal mark, and a full-width one may be punctuation. */
const DELIMITERS = ['\t', ';', '|', ',', '，'];

/** Reads CSV and the other delimited text that spreadsheets and survey instruments write. Every cell stays text. */
export async function readDelimitedText(file: ByteSource, { encoding }: Pick<ReadContext, 'encoding'>): Promise<Table> {
  if (file.size > MAX_BYTES)
    throw new RooftraceError('vector.fileTooLarge', { fileName: file.name, maxMegabytes: MAX_BYTES / 1e6 });
  const text = await readText(file, encoding);
  // Excel's first line, "sep=;", declares the delimiter.
  const [declaration = '', declared] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const body = text.slice(declaration.length);
  const delimiter = declared ?? findDelimiter(body.slice(0, SAMPLE_CHARACTERS));
  return { rows: delimiter ? dsvFormat(delimiter).parseRows(body) : dsvFormat(' ').parseRows(collapseSpaces(body)) };
}

const collapseSpaces = (text: string) => text.replace(/^[^\S\r\n]+|[^\S\r\n]+$/gm, '').replace(/[^\S\r\n]+/g, ' ');

/** The delimiter that splits the most rows into the same number of cells. Undefined for columns aligned with spaces. */
function findDelimiter(sample: string): string | undefined {
  const lineCount = sample.split(/[\r\n]+/).filter((line) => line.trim()).length;
  const hasOnlyDecimalCommas = !/(?<!\s-?\d+),|,(?!\d+(\s|$))/.test(sample) && /\d,\d+ +-?\d+,\d/.test(sample);
  const scores = DELIMITERS.map((delimiter) => {
    if (delimiter === ',' && hasOnlyDecimalCommas) return 0;
    const rows = dsvFormat(delimiter)
      .parseRows(sample)
      .filter(({ length }) => length > 1);
    const modalCount = Math.max(
      0,
      ...Map.groupBy(rows, ({ length }) => length)
        .values()
        .map(({ length }) => length),
    );
    // Rows are ragged where a program omits trailing empty cells.
    return rows.length * 3 > lineCount ? rows.length + modalCount : 0;
  });
  const bestScore = Math.max(...scores);
  return bestScore > 0 ? DELIMITERS[scores.indexOf(bestScore)] : undefined;
}
