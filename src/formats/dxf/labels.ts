import type { Point } from '../../geometry/polygon.ts';
import { type DxfRecord, findNumber, findText } from './groups.ts';
import { isMirrored } from './outlines.ts';

export interface Label {
  readonly text: string;
  readonly position: Point;
}

const SYMBOLS: Record<string, string> = { d: '°', p: '±', c: '⌀', '%': '%' };
/** By the first digit of a `\M+` escape. */
const MULTIBYTE_ENCODINGS: Record<string, string> = { 1: 'shift_jis', 2: 'big5', 3: 'euc-kr', 5: 'gbk' };
const CHARACTER_ESCAPE = /\\U\+([\da-f]{4})|\\M\+([1235])([\da-f]{4})/gi;

/** Decodes the escapes for characters outside the code page, which any string may hold. */
export const decodeEscapes = (text: string) =>
  text.replace(CHARACTER_ESCAPE, (_, unicode, page, bytes) =>
    unicode
      ? String.fromCharCode(Number.parseInt(unicode, 16))
      : new TextDecoder(MULTIBYTE_ENCODINGS[page]).decode(Uint8Array.fromHex(bytes)),
  );

const decodeControlCodes = (text: string) =>
  text
    .replace(/%%([dpc%ouk])/gi, (_, code) => SYMBOLS[code.toLowerCase()] ?? '')
    .replace(/\^([ @-_])/g, (_, character) => (character === ' ' ? '^' : ' '));

/** Removes MTEXT's formatting, and keeps its characters. */
const stripFormatting = (text: string) =>
  text.replace(
    /(\\[UM]\+[\da-fA-F]{4,5})|\\([\\{}])|\\S([^;]*);|(\\[PN~])|\\[ACcFfHpQTW][^;]*;|\\[LlOoKk]|[{}]/g,
    (_, escaped, literal, stacked, space) =>
      escaped ? decodeEscapes(escaped) : (literal ?? stacked?.replace(/[#^] ?/, '/') ?? (space ? ' ' : '')),
  );

/** Reads a TEXT or MTEXT entity. */
export function readLabel({ type, groups }: DxfRecord): Label {
  if (type === 'MTEXT') {
    const raw = groups.flatMap(([code, value]) => (code === 1 || code === 3 ? value : [])).join('');
    const position = [findNumber(groups, 10), findNumber(groups, 20)] as const;
    return { text: decodeControlCodes(stripFormatting(raw)).trim(), position };
  }
  // Justified text is anchored at its alignment point.
  const xCode = (findNumber(groups, 72) || findNumber(groups, 73)) && findText(groups, 11) ? 11 : 10;
  const [x, y] = [findNumber(groups, xCode), findNumber(groups, xCode + 10)];
  const text = decodeEscapes(decodeControlCodes(findText(groups, 1) ?? '')).trim();
  return { text, position: [isMirrored(groups) ? -x : x, y] };
}
