import { getUnionBounds } from '../../geometry/polygon.ts';
import { formatXml } from '../../platform/xml.ts';
import { diffObjects, type TileObject } from '../dataset/annotation.ts';
import type { DatasetClass, TileChange } from '../dataset/dataset.ts';
import type { PixelBox, TileLabels } from '../dataset/tile-labels.ts';

const BOX_FIELDS = ['xmin', 'ymin', 'xmax', 'ymax'] as const;
const OBJECT_ELEMENT = /[ \t]*<object\b.*?<\/object>[ \t]*\r?\n?/gs;
/** An `<object>` describes a mask's object if their boxes have at least this intersection over union. */
const MIN_BOX_IOU = 0.5;

const formatBox = (box: PixelBox) => BOX_FIELDS.map((field) => `<${field}>${box[field]}</${field}>`).join('');

const formatObject = (name: string, box: PixelBox, isTruncated: boolean) => `  <object>
    <name>${formatXml(name)}</name>
    <pose>Unspecified</pose>
    <truncated>${Number(isTruncated)}</truncated>
    <difficult>0</difficult>
    <bndbox>${formatBox(box)}</bndbox>
  </object>
`;

export function createAnnotationXml(
  directoryName: string,
  id: string,
  { classes: { width, height }, objects }: TileLabels,
  classNames: readonly string[],
): string {
  return `<annotation>
  <folder>${directoryName}</folder>
  <filename>${formatXml(id)}.jpg</filename>
  <size><width>${width}</width><height>${height}</height><depth>3</depth></size>
  <segmented>1</segmented>
${objects.map(({ label, box, isTruncated }) => formatObject(classNames[label - 1], box, isTruncated)).join('')}</annotation>
`;
}

/** Edits the text, not a parsed tree, so that everything but the changed objects keeps its bytes. */
export function patchAnnotationXml(xml: string, change: TileChange, classes: readonly DatasetClass[]): string {
  const elements = [...xml.matchAll(OBJECT_ELEMENT)].map(({ 0: text, index }) => ({
    text,
    index,
    box: parseBox(text),
  }));
  const replacements = new Map<number, string>();
  let additions = '';
  for (const { before, after } of diffObjects(change)) {
    const [match] = elements
      .map((element) => ({ ...element, iou: before ? computeBoxIou(element.box, getBox(before)) : 0 }))
      .filter(({ index, iou }) => iou >= MIN_BOX_IOU && !replacements.has(index))
      .sort((a, b) => b.iou - a.iou);
    if (match)
      replacements.set(match.index, after ? updateObject(match.text, classes[after.label - 1].name, after) : '');
    else if (after) additions += formatObject(classes[after.label - 1].name, getBox(after), false);
  }
  return xml
    .replace(OBJECT_ELEMENT, (text, index) => replacements.get(index) ?? text)
    .replace(/<\/annotation>\s*$/, (end) => additions + end);
}

const updateObject = (text: string, name: string, object: TileObject) =>
  text
    .replace(/<name>.*?<\/name>/s, () => `<name>${formatXml(name)}</name>`)
    .replace(/<bndbox>.*?<\/bndbox>/s, `<bndbox>${formatBox(getBox(object))}</bndbox>`);

function parseBox(text: string): PixelBox {
  const [xmin, ymin, xmax, ymax] = BOX_FIELDS.map((field) => Number(text.match(`<${field}>([^<]*)<`)?.[1]));
  return { xmin, ymin, xmax, ymax };
}

function getBox({ polygons }: TileObject): PixelBox {
  const { minX, minY, maxX, maxY } = getUnionBounds(polygons);
  return { xmin: minX + 1, ymin: minY + 1, xmax: maxX, ymax: maxY };
}

function computeBoxIou(a: PixelBox, b: PixelBox): number {
  const getArea = ({ xmin, ymin, xmax, ymax }: PixelBox) => Math.max(0, xmax - xmin + 1) * Math.max(0, ymax - ymin + 1);
  const intersection = getArea({
    xmin: Math.max(a.xmin, b.xmin),
    ymin: Math.max(a.ymin, b.ymin),
    xmax: Math.min(a.xmax, b.xmax),
    ymax: Math.min(a.ymax, b.ymax),
  });
  return intersection / (getArea(a) + getArea(b) - intersection);
}
