import { transformRings } from '../../geo/affine.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { createOrthophoto, generatePixels } from '../../raster/image.fixture.ts';
import { getOutputFormat } from '../registry.ts';
import { placeLayers } from './place.ts';
import { readSource } from './source.ts';
import { writeVector } from './write.ts';

const createImage = (...georeference) =>
  createOrthophoto(
    generatePixels(300, 300, () => [0, 0, 0]),
    ...georeference,
  );

export const UTM_IMAGE = createImage();
export const ZONED_IMAGE = createImage([33491200, 0.1, 0, 3152400, 0, -0.1], 4521);
export const XIAN80_IMAGE = createImage([500000, 0.1, 0, 3152400, 0, -0.1], 2342);

export const ATTRIBUTES = {
  id: 7,
  class: 'building',
  owner: '张三',
  宅基地面积: 120.5,
  code: '007',
  note: '=1+1 <b>&"\'</b>',
};

/** 79 m², with a courtyard. */
export const createHouse = ({ placement } = UTM_IMAGE, x = 10) =>
  transformRings(placement.pixelToCrs, [createRectangle(x, 10, 100, 80), createRectangle(x + 20, 30, 10, 10)]);

/** By default, one house with `attributes`. */
export async function writeFiles(
  extension,
  { image = UTM_IMAGE, attributes = ATTRIBUTES, features, columns, ...options } = {},
) {
  const layers = [{ name: 'buildings', columns, features: features ?? [{ polygon: createHouse(image), attributes }] }];
  const files = await writeVector({ crs: image.placement.crs, layers }, getOutputFormat(extension), options);
  return files.map(({ content, suffix }) => new File([content], `labels${suffix}`));
}

export const writeText = async (...request) => (await writeFiles(...request))[0].text();

export const createFile = (content, name = 'labels.geojson') =>
  new File([typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content)], name);

export const readVector = async (files, options = {}) =>
  placeLayers(await readSource(files, { encoding: options.encoding, crs: options.fileCrs }), options);

export const readFeatures = async (files, options = {}) =>
  (await readVector(files, { image: UTM_IMAGE, ...options })).layers.flatMap(({ features }) => features);

/** The vertices to 0.1 mm, whatever their order. */
export const listVertices = (polygon) =>
  polygon
    .flat()
    .map((point) => point.map((value) => value.toFixed(4)).join())
    .sort();

/** Replaces one of `files` with the result of `edit` on its bytes. */
export const editFile = (files, extension, edit) =>
  Promise.all(
    files.map(async (file) =>
      file.name.endsWith(extension) ? new File([edit(Buffer.from(await file.arrayBuffer()))], file.name) : file,
    ),
  );
