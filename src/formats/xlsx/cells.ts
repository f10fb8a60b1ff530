import { findChild, type XmlElement } from '../../platform/xml.ts';
import type { Cell } from '../table/table.ts';

interface WorkbookParts {
  readonly sharedStrings: readonly string[];
  readonly styles?: XmlElement;
  readonly isDate1904: boolean;
}

/** The built-in date formats of ECMA-376, with those of Chinese locales. */
const DATE_FORMAT_IDS = new Set([14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58]);
const SIGNIFICANT_DIGITS = 15;
const DAY_MS = 86_400_000;

/** The text of a string item, without phonetic guides. `_x000D_` escapes a character. */
export function readRichText(item: XmlElement): string {
  const texts = item.children.map((child) =>
    child.name === 'r' ? findChild(child, 't') : child.name === 't' ? child : undefined,
  );
  const text = texts.map((element) => element?.text ?? '').join('');
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** A cell gives its value as Excel shows it, where that differs: a date as YYYY-MM-DD, and a code with its leading zeros. */
export function createCellDecoder({ sharedStrings, styles, isDate1904 }: WorkbookParts): (cell: XmlElement) => Cell {
  const customCodes = new Map(
    findChild(styles, 'numFmts')?.children.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const formats = findChild(styles, 'cellXfs')?.children.map(({ attributes: { numFmtId } }) => {
    const code = customCodes.get(numFmtId)?.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');
    const isDate = code === undefined ? DATE_FORMAT_IDS.has(Number(numFmtId)) : /[yd]/i.test(code);
    return { isDate, digitCount: code && /^0+$/.test(code) ? code.length : 0 };
  });
  const epoch = isDate1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);

  return (cell) => {
    const { t: type = 'n', s: styleIndex = '0' } = cell.attributes;
    const inlineString = findChild(cell, 'is');
    if (inlineString) return readRichText(inlineString);
    const text = findChild(cell, 'v')?.text;
    if (!text || type === 'e') return undefined;
    if (type === 's') return sharedStrings[Number(text)];
    if (type === 'b') return String(text === '1');
    // Excel stores zeros after the 15th digit. Other programs can store a long integer exactly.
    if (type !== 'n' || /^\d{15}0*[1-9]\d*$/.test(text)) return text;
    const value = Number(Number(text).toPrecision(SIGNIFICANT_DIGITS));
    const format = formats?.[Number(styleIndex)];
    if (format?.isDate) return new Date(epoch + value * DAY_MS).toJSON()?.slice(0, 10) ?? value;
    const isPadded = format && format.digitCount > text.length && /^\d+$/.test(text);
    return isPadded ? text.padStart(format.digitCount, '0') : value;
  };
}
