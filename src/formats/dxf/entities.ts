import type { Point, Ring } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { type CodePage, encodeInCodePage, findUnencodableCharacter } from '../code-page.ts';
import { formatCodePoint } from '../text.ts';
import type { DxfEntity } from './drawing.ts';
import { HOLE_MARKER, OWN_APPLICATION } from './xdata.ts';

const MAX_TEXT_LENGTH = 120;
const MAX_EXTENDED_STRING_BYTES = 255;

export function createPolyline(layerName: string, ring: Ring): DxfEntity {
  const vertices = ring.map(([x, y]) => `10\n${x}\n20\n${y}\n`).join('');
  return { type: 'LWPOLYLINE', layerName, groups: `100\nAcDbPolyline\n90\n${ring.length}\n70\n1\n${vertices}` };
}

/** A closed POLYLINE, followed by its VERTEX and SEQEND entities. */
export function createOldPolyline(layerName: string, ring: Ring): DxfEntity[] {
  const createSubentity = (type: string, groups: string) => ({ type, layerName, groups, isSubentity: true });
  return [
    { type: 'POLYLINE', layerName, groups: '100\nAcDb2dPolyline\n66\n1\n10\n0\n20\n0\n30\n0\n70\n1\n' },
    ...ring.map(([x, y]) =>
      createSubentity('VERTEX', `100\nAcDbVertex\n100\nAcDb2dVertex\n10\n${x}\n20\n${y}\n30\n0\n`),
    ),
    createSubentity('SEQEND', ''),
  ];
}

export const createCircle = (layerName: string, [x, y]: Point, radius: number): DxfEntity => ({
  type: 'CIRCLE',
  layerName,
  groups: `100\nAcDbCircle\n10\n${x}\n20\n${y}\n30\n0\n40\n${radius}\n`,
});

export function addExtendedData(
  entity: DxfEntity,
  application: string,
  values: readonly (string | number)[],
  codePage: CodePage,
): DxfEntity {
  const groups = values.map((value) => {
    if (typeof value === 'number') return `1040\n${value}\n`;
    checkBasicPlane(value);
    const text = value
      .replace(/\p{Cc}+/gu, ' ')
      .replace(/\\(?=[UM]\+)|\P{ASCII}/giu, (character) =>
        character === '\\' || findUnencodableCharacter(character, codePage) ? escapeUnicode(character) : character,
      );
    if (
      text.length > MAX_EXTENDED_STRING_BYTES / 2 &&
      encodeInCodePage(text, codePage).length > MAX_EXTENDED_STRING_BYTES
    )
      throw new RooftraceError('dxf.valueTooLong', { text: value.slice(0, 40) });
    return `1000\n${text}\n`;
  });
  return { ...entity, application, groups: `${entity.groups}1001\n${application}\n${groups.join('')}` };
}

/** DXF has no polygons with holes, so the polyline of a hole is marked for Rooftrace's own reader. */
export const markAsHole = (entity: DxfEntity) => addExtendedData(entity, OWN_APPLICATION, [HOLE_MARKER], 1252);

const escapeUnicode = (character: string) => `\\${formatCodePoint(character)}`;

/** The Basic Multilingual Plane is all that an escape can name. */
function checkBasicPlane(text: string): void {
  const character = /[\u{10000}-\u{10FFFF}]/u.exec(text)?.[0];
  if (character) throw new RooftraceError('dxf.unsupportedCharacter', { text, codePoint: formatCodePoint(character) });
}

/** Centred TEXT. A label that is long or needs escapes is MTEXT, in which GDAL decodes them too. */
export function createLabel(
  layerName: string,
  label: string,
  [x, y]: Point,
  height: number,
  codePage: CodePage,
): DxfEntity {
  checkBasicPlane(label);
  // A line break would end the value, and `^`, `%%` and `\U+` start control codes.
  const text = label.replace(/\p{Cc}+/gu, ' ').replaceAll('^', '^ ');
  const position = `10\n${x}\n20\n${y}\n30\n0\n40\n${height}\n`;
  if (text.length <= MAX_TEXT_LENGTH && !/%%|\\[UM]\+/i.test(text) && !findUnencodableCharacter(text, codePage)) {
    const alignment = `72\n1\n11\n${x}\n21\n${y}\n31\n0\n100\nAcDbText\n73\n2\n`;
    return { type: 'TEXT', layerName, groups: `100\nAcDbText\n${position}1\n${text}\n${alignment}` };
  }
  const escapeCharacter = (character: string) =>
    findUnencodableCharacter(character, codePage)
      ? escapeUnicode(character)
      : character.replace(/[\\{}]/, '\\$&').replace('%', '{%}');
  // Each group holds 250 bytes, and no escape may span two.
  const chunks = (text.match(/(?:\^ |.){1,30}/gs) ?? []).map((chunk) => chunk.replace(/./gs, escapeCharacter));
  const groups = chunks.map((chunk, i) => `${i + 1 < chunks.length ? 3 : 1}\n${chunk}\n`).join('');
  return { type: 'MTEXT', layerName, groups: `100\nAcDbMText\n${position}71\n5\n${groups}` };
}
