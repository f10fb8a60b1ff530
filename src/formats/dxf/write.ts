import { getMetresPerUnit } from '../../geo/crs.ts';
import { getInteriorPoint, getUnionBounds } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { getOwner } from '../../survey/fields.ts';
import type { Attributes } from '../../survey/shape.ts';
import { type CodePage, findUnencodableCharacter } from '../code-page.ts';
import { formatCodePoint } from '../text.ts';
import type { Writer } from '../vector/data.ts';
import { deduplicateNames } from '../vector/names.ts';
import { type DxfEntity, encodeDrawing } from './drawing.ts';
import { addExtendedData, createLabel, createPolyline, markAsHole } from './entities.ts';
import { OWN_APPLICATION } from './xdata.ts';

const LABEL_HEIGHT_METRES = 1;
const CODE_PAGES: readonly CodePage[] = [1252, 936, 950, 932, 949, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874];

/** Closed polylines on a CAD layer for each class or kind of change, with each feature's number and owner on a layer of labels. */
export const writeDxf: Writer = async ({ crs, layers }) => {
  const metresPerUnit = getMetresPerUnit(crs) ?? 1;
  const items = layers.flatMap(({ name, records }) =>
    records.map(({ polygons, attributes }) => ({
      polygons,
      sourceLayer: name.slice(0, 30).toWellFormed(),
      outlineLayer: String((name === 'changes' && attributes.change) || attributes.class || name),
      labelLayer: `${name} labels`,
      label: formatLabel(attributes),
    })),
  );
  const layerNames = new Set(
    items.flatMap(({ outlineLayer, labelLayer, label }) => (label ? [outlineLayer, labelLayer] : [outlineLayer])),
  );
  const codePage = selectCodePage([...layerNames], items.map(({ label }) => label).join(''));
  const cadNames = createCadNames([...layerNames]);
  const entities: DxfEntity[] = [];
  for (const { polygons, sourceLayer, outlineLayer, labelLayer, label } of items) {
    for (const polygon of polygons) {
      const [outer, ...holes] = polygon.map((ring) => createPolyline(cadNames[outlineLayer], ring));
      entities.push(addExtendedData(outer, OWN_APPLICATION, [sourceLayer], codePage), ...holes.map(markAsHole));
      if (label)
        entities.push(
          createLabel(
            cadNames[labelLayer],
            label,
            getInteriorPoint(polygon),
            LABEL_HEIGHT_METRES / metresPerUnit,
            codePage,
          ),
        );
    }
  }
  const bounds = getUnionBounds(items.flatMap(({ polygons }) => polygons));
  return [{ suffix: '.dxf', content: encodeDrawing({ entities, bounds, codePage, crs }) }];
};

const formatLabel = (attributes: Attributes) =>
  [attributes.id, getOwner(attributes), attributes.finding]
    .filter((part) => part !== undefined && part !== '')
    .join(' ');

/** A layer's name must be in the code page, whereas a label can use escapes. */
function selectCodePage(layerNames: readonly string[], labelText: string): CodePage {
  const canEncode = (text: string) => (codePage: CodePage) => !findUnencodableCharacter(text, codePage);
  const candidates = CODE_PAGES.filter(canEncode(layerNames.join('')));
  if (candidates.length > 0)
    return candidates.find(canEncode(labelText)) ?? (candidates.includes(936) ? 936 : candidates[0]);
  const text = layerNames.find((name) => findUnencodableCharacter(name, 936)) ?? '';
  throw new RooftraceError('dxf.unsupportedCharacter', {
    text,
    codePoint: formatCodePoint(findUnencodableCharacter(text, 936) ?? ''),
  });
}

/** Replaces the characters that CAD forbids, and keeps distinct classes on distinct layers. */
function createCadNames(names: readonly string[]): Record<string, string> {
  const cadNames = deduplicateNames(names.map((name) => name.replace(/[<>/\\":;?*|=`,^\p{Cc}]/gu, '_').slice(0, 120)));
  return Object.fromEntries(names.map((name, i) => [name, cadNames[i]]));
}
