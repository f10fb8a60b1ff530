import { DxfWriter, Units } from '@tarikjabiri/dxf';
import { type Crs, getEpsgCode, getMetresPerUnit } from '../../geo/crs.ts';
import type { Bounds } from '../../geometry/polygon.ts';
import { type CodePage, encodeInCodePage } from '../code-page.ts';
import { createTextBlob } from '../text.ts';
import { CRS_COMMENT } from './xdata.ts';

export interface DxfEntity {
  readonly type: string;
  readonly layerName: string;
  /** The group codes and values after the common ones, each on its own line. */
  readonly groups: string;
  /** The application of the extended data in `groups`, which CAD requires to be registered. */
  readonly application?: string;
  /** Whether it belongs to the last entity before it that is not a subentity. */
  readonly isSubentity?: boolean;
}

export interface Drawing {
  readonly entities: readonly DxfEntity[];
  readonly bounds: Bounds;
  readonly crs: Crs;
  readonly codePage: CodePage;
}

/** AutoCAD's cyan, yellow, magenta, green and red. */
const LAYER_COLOURS = [4, 2, 6, 3, 1];
/** Above every handle in the tables. */
const FIRST_ENTITY_HANDLE = 0x100000;
const ENTITIES_SECTION = '2\nENTITIES\n';

/**
 * An R2004 drawing. Later versions are UTF-8, which GDAL 3.6 and older CAD programs misread. The library writes the
 * header and tables; the entities are spliced in as text, which is several times faster than its object model.
 */
export function encodeDrawing({ entities, bounds, crs, codePage }: Drawing): Blob {
  const dxf = new DxfWriter();
  dxf.setUnits((getMetresPerUnit(crs) ?? 1) === 1 ? Units.Meters : Units.Unitless);
  dxf.setVariable('$ACADVER', { 1: 'AC1018' });
  dxf.setVariable('$DWGCODEPAGE', { 3: `ANSI_${codePage}` });
  // The standard font has no Chinese.
  dxf.document.styleStandard.fontFileName = 'simsun.ttc';
  const layerNames = [...new Set(entities.map(({ layerName }) => layerName))].filter((name) => name !== '0');
  for (const [i, name] of layerNames.entries())
    dxf.addLayer(name, LAYER_COLOURS[i % LAYER_COLOURS.length], 'Continuous');
  for (const application of new Set(entities.map((entity) => entity.application)))
    if (application) dxf.tables.addAppId(application);
  if (bounds.minX <= bounds.maxX) {
    dxf.setVariable('$EXTMIN', { 10: bounds.minX, 20: bounds.minY, 30: 0 });
    dxf.setVariable('$EXTMAX', { 10: bounds.maxX, 20: bounds.maxY, 30: 0 });
  }
  const formatHandle = (index: number) => (FIRST_ENTITY_HANDLE + index).toString(16).toUpperCase();
  const skeleton = dxf.stringify().replace(/(?<=\$HANDSEED\n5\n)\w+/, formatHandle(entities.length));
  const entitiesOffset = skeleton.lastIndexOf(ENTITIES_SECTION) + ENTITIES_SECTION.length;
  const ownerHandle = dxf.modelSpace.ownerObjectHandle;
  function* formatParts() {
    yield formatCrsComment(crs) + skeleton.slice(0, entitiesOffset);
    let parentIndex = 0;
    for (const [i, { type, layerName, groups, isSubentity }] of entities.entries()) {
      if (!isSubentity) parentIndex = i;
      const owner = isSubentity ? formatHandle(parentIndex) : ownerHandle;
      yield `0\n${type}\n5\n${formatHandle(i)}\n330\n${owner}\n100\nAcDbEntity\n8\n${layerName}\n${groups}`;
    }
    yield `${skeleton.slice(entitiesOffset)}\n`;
  }
  return createTextBlob(formatParts(), (text) => (/\P{ASCII}/u.test(text) ? encodeInCodePage(text, codePage) : text));
}

/** A definition that exceeds one group, as WKT does, is omitted. */
function formatCrsComment(crs: Crs): string {
  const text = getEpsgCode(crs) ? crs.name : crs.definition;
  return /^\+[ -~]{1,240}$|^EPSG:\d+$/.test(text) ? `999\n${CRS_COMMENT}${text}\n` : '';
}
