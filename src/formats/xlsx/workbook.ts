import { escapeXml, INVALID_XML_CHARACTERS, XML_DECLARATION } from '../../platform/xml.ts';
import { zipFiles } from '../file-sink.ts';
import { createTextBlob } from '../text.ts';
import { deduplicateNames } from '../vector/names.ts';
import { formatWorksheet, SPREADSHEET_NAMESPACE, STYLES, type Worksheet } from './worksheet.ts';

const MAX_SHEET_NAME_LENGTH = 31;
const PACKAGE_NAMESPACE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONSHIP_NAMESPACE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** An Office Open XML workbook (ECMA-376). */
export function encodeWorkbook(sheets: readonly Worksheet[]): Promise<Blob> {
  const names = deduplicateNames(
    sheets.map(({ name }) => name.replace(INVALID_XML_CHARACTERS, '').replace(/[[\]/\\:*?']/g, '_')),
    (name, suffix) => name.slice(0, MAX_SHEET_NAME_LENGTH - suffix.length).toWellFormed(),
  );
  const sheetPaths = sheets.map((_, i) => `worksheets/sheet${i + 1}.xml`);
  const workbookParts = [
    ...sheetPaths.map((path) => ({ type: 'worksheet', path })),
    { type: 'styles', path: 'styles.xml' },
  ];
  const contentTypes = [{ type: 'sheet.main', path: 'workbook.xml' }, ...workbookParts].map(
    ({ type, path }) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const sheetElements = names.map(
    (name, i) => `<sheet name="${escapeXml(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`,
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE_NAMESPACE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${contentTypes.join('')}</Types>`,
    '_rels/.rels': formatRelationships([{ type: 'officeDocument', path: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIP_NAMESPACE}"><sheets>${sheetElements.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': formatRelationships(workbookParts),
    'xl/styles.xml': STYLES,
  };
  return zipFiles([
    ...Object.entries(parts).map(([path, xml]) => [path, new Blob([XML_DECLARATION, xml])] as const),
    ...sheets.map((sheet, i) => [`xl/${sheetPaths[i]}`, createTextBlob(formatWorksheet(sheet))] as const),
  ]);
}

function formatRelationships(targets: readonly { type: string; path: string }[]): string {
  const elements = targets.map(
    ({ type, path }, i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONSHIP_NAMESPACE}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE_NAMESPACE}/relationships">${elements.join('')}</Relationships>`;
}
