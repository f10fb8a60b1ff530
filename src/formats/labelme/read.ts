import { z } from 'zod';
import { traceMaskRegions } from '../../geometry/mask-polygons.ts';
import { getIntersectionArea, repairPolygon, subtract } from '../../geometry/overlay.ts';
import {
  createRectangle,
  getDistance,
  mapPoints,
  type Point,
  type Polygon,
  type Ring,
} from '../../geometry/polygon.ts';
import { isBuildingClassName } from '../../platform/class-names.ts';
import { createBlobSource } from '../../platform/files.ts';
import { HOMESTEAD } from '../../survey/shape.ts';
import { readMaskFile } from '../dataset/mask-file.ts';
import { parseWithSchema } from '../parse.ts';
import type { RawLayer } from '../vector/data.ts';
import { splitRecords } from '../vector/records.ts';

const shapeSchema = z.object({
  label: z.string(),
  points: z.array(z.tuple([z.number(), z.number()])),
  shape_type: z.string().nullish(),
  group_id: z.number().nullish(),
  description: z.string().nullish(),
  /** A base64 PNG of the shape's bounding box, from the AI mask tool. */
  mask: z.string().nullish(),
});
const schema = z.object({
  shapes: z.array(shapeSchema),
  imageWidth: z.number().nullish(),
  imageHeight: z.number().nullish(),
});

type LabelMeShape = z.infer<typeof shapeSchema>;

const BACKGROUND_LABEL = '_background_';
const IGNORE_LABEL = '__ignore__';
const CIRCLE_VERTEX_COUNT = 32;

/** Follows LabelMe's own conversion: `_background_` erases earlier shapes, and one label and `group_id` are one object. */
export async function parseLabelMeLayer(json: unknown): Promise<RawLayer> {
  const { shapes, imageWidth, imageHeight } = parseWithSchema(schema, json);
  const drawn: (LabelMeShape & { polygons: Polygon[] })[] = [];
  for (const shape of shapes) {
    const polygons = await createPolygons(shape);
    if (shape.label !== BACKGROUND_LABEL) drawn.push({ ...shape, polygons });
    else for (const earlier of drawn) earlier.polygons = erasePolygons(earlier.polygons, polygons);
  }
  const { ignored = [], labelled = [] } = Object.groupBy(drawn, ({ label }) =>
    label === IGNORE_LABEL ? 'ignored' : 'labelled',
  );
  const objects = Map.groupBy(labelled, (shape) =>
    shape.group_id == null ? shape : `${shape.group_id}/${shape.label}`,
  );
  const records = [...objects.values()].map((parts) => ({
    polygons: parts.flatMap(({ polygons }) => polygons),
    attributes: { class: parts[0].label, note: parts.find(({ description }) => description)?.description ?? null },
  }));
  const classNames = [...new Set(labelled.map(({ label }) => label))];
  return {
    name: '',
    crs: 'pixels',
    size: imageWidth && imageHeight ? [imageWidth, imageHeight] : undefined,
    followsExif: true,
    ignored: ignored.flatMap(({ polygons }) => polygons),
    ...(classNames.some(isBuildingClassName) && {
      buildingClasses: classNames.filter((name) => isBuildingClassName(name) || name === HOMESTEAD),
    }),
    ...splitRecords(records),
  };
}

function erasePolygons(polygons: readonly Polygon[], erased: readonly Polygon[]): Polygon[] {
  const cuts = erased.flatMap(repairPolygon);
  return polygons.flatMap((polygon) =>
    cuts.some((cut) => getIntersectionArea(cut, polygon) > 0) ? subtract(repairPolygon(polygon), cuts) : [polygon],
  );
}

async function createPolygons({ shape_type: shapeType, points, mask }: LabelMeShape): Promise<Polygon[]> {
  if (shapeType === 'mask' && mask) {
    const { width, height, values } = await readMaskFile(
      createBlobSource(new File([Uint8Array.fromBase64(mask)], 'mask')),
    );
    const [left, top] = points[0].map(Math.trunc);
    const regions = traceMaskRegions({ width, height, data: Int32Array.from(values, (value) => Number(value > 0)) });
    return regions.map(({ polygon }) => mapPoints(polygon, ([x, y]) => [left + x, top + y]));
  }
  const ring = createRing(shapeType ?? 'polygon', points);
  return ring.length >= 3 ? [[ring]] : [];
}

function createRing(shapeType: string, points: readonly Point[]): Ring {
  // X-AnyLabeling stores a rectangle, rotated or not, as its four corners.
  if (points.length !== 2)
    return ['polygon', 'rectangle', 'rotation', 'oriented_rectangle'].includes(shapeType) ? points : [];
  const [[x, y], other] = points;
  if (shapeType === 'rectangle') return createRectangle(x, y, other[0] - x, other[1] - y);
  const radius = getDistance([x, y], other);
  return Array.from({ length: shapeType === 'circle' ? CIRCLE_VERTEX_COUNT : 0 }, (_, i) => {
    const angle = (2 * Math.PI * i) / CIRCLE_VERTEX_COUNT;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}
