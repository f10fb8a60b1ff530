import type { Cell } from './table.ts';

/** `packed` is the dd.mmss form of survey instruments, in which 30.4314 is 30°43′14″. */
export type AngleFormat = 'decimal' | 'packed';

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const COORDINATE = new RegExp(
  String.raw`^([-+]?)(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)(?:[°o度d:\s]\s*(?:${NUMBER}(?:['′’分m:\s]\s*(?:${NUMBER}["′'”″秒s]*)?)?)?)?$`,
);
const HEMISPHERE = /^(?:[NSEW]|[南北]纬|[东西]经)\s*|\s*(?:[NSEW]|(?<!\d)[nsew])$/g;

/** Removes thousands separators. A single point or comma is the decimal mark. */
function removeGrouping(text: string): string {
  const [, mark, fraction] = /^[-+]?\d{1,3}([., '’])\d{3}(?:\1\d{3})*((?!\1)[.,]\d+)?$/.exec(text) ?? [];
  const isDecimalMark = /[.,]/.test(mark) && !fraction && text.split(mark).length === 2;
  return mark && !isDecimalMark ? text.replaceAll(mark, '') : text;
}

/** A decimal number with a point or a comma, or degrees, minutes and seconds with any hemisphere. NaN for other text. */
export function parseCoordinate(cell: Cell, angleFormat: AngleFormat = 'decimal'): number {
  const text = String(cell ?? '')
    .normalize('NFKC')
    .replace('−', '-')
    .trim();
  const match = COORDINATE.exec(removeGrouping(text.replace(HEMISPHERE, '')).toLowerCase());
  if (!match) return NaN;
  const sign = match[1] === '-' || /[SW南西]/i.test(text.match(HEMISPHERE)?.join('') ?? '') ? -1 : 1;
  const parts = angleFormat === 'packed' && match[3] === undefined ? unpackAngle(match[2]) : match.slice(2);
  const [whole, minutes, seconds] = parts.map((part = '0') => Number(part.replace(',', '.')));
  return minutes < 60 && seconds <= 60 ? sign * (whole + minutes / 60 + seconds / 3600) : NaN;
}

function unpackAngle(text: string): string[] {
  const [degrees, fraction = ''] = text.split(/[.,]/);
  const digits = fraction.padEnd(5, '0');
  return [degrees, digits.slice(0, 2), `${digits.slice(2, 4)}.${digits.slice(4)}`];
}
