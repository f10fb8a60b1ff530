import { z } from 'zod';
import { RooftraceError } from '../../i18n/error.ts';
import { isBuildingClassName } from '../../platform/class-names.ts';
import type { ModelSettings } from '../model-file.ts';
import { readOnnxMetadata } from '../onnx/inspect.ts';
import { TILE_OVERLAP } from '../tensors.ts';
import { type ModelConfig, NORMALISATIONS } from './config.ts';

// The QGIS plug-in Deepness describes a model by ONNX metadata whose values are JSON.

/** Marks a model whose channels are background, building classes and then roof edges. */
const EDGE_CHANNEL_KEY = 'rooftrace_edge_channel';

const parseJson = <T extends z.ZodType>(schema: T) =>
  z
    .string()
    .transform((text) => JSON.parse(text))
    .pipe(schema)
    .optional();
const number = z.coerce.number();
const triple = z.array(number).length(3);
const classNames = z.record(z.string(), z.string());

const metadataSchema = z.object({
  // Some files leave this value unquoted.
  model_type: z.string().optional(),
  // A model with several outputs has a list, and only its first output is used.
  class_names: parseJson(classNames.or(z.array(classNames).transform(([first]) => first))),
  resolution: parseJson(number.min(1).max(1000)),
  tile_size: parseJson(number),
  tiles_size: parseJson(number),
  tiles_overlap: parseJson(number.min(0).max(100)),
  standardization_mean: parseJson(triple),
  standardization_std: parseJson(triple),
  seg_thresh: parseJson(number.gt(0).lt(1)),
});

export const hasEdgeChannel = (onnx: Uint8Array) => EDGE_CHANNEL_KEY in readOnnxMetadata(onnx);

export function createDeepnessMetadata({ classes, metresPerPixel, tile, threshold }: ModelSettings) {
  const values = {
    model_type: 'Segmentor',
    class_names: { ...['background', ...classes, 'edge'] },
    resolution: Number((100 * metresPerPixel).toPrecision(12)),
    tile_size: tile,
    tiles_overlap: (100 * TILE_OVERLAP) / tile,
    standardization_mean: NORMALISATIONS.imagenet.mean,
    standardization_std: NORMALISATIONS.imagenet.deviation,
    seg_thresh: threshold,
    [EDGE_CHANNEL_KEY]: classes.length + 1,
  };
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]));
}

/** The part of the configuration that the metadata states. `classCount` is the number of output channels. */
export function readDeepnessConfig(onnx: Uint8Array, classCount?: number): Partial<ModelConfig> {
  const metadata = readOnnxMetadata(onnx);
  const { data, error } = metadataSchema.safeParse(metadata);
  if (error) throw new RooftraceError('model.invalidSetting', { key: String(error.issues[0].path[0]) });
  if (data.model_type && !data.model_type.includes('Segmentor')) {
    throw new RooftraceError('model.notSegmentor', { modelType: data.model_type });
  }

  const defaults = data.model_type !== undefined || data.resolution !== undefined ? NORMALISATIONS['0-1'] : undefined;
  const names = Object.values(data.class_names ?? {});
  const isBuilding = (name: string, index: number) =>
    EDGE_CHANNEL_KEY in metadata ? index > 0 && index < names.length - 1 : isBuildingClassName(name);
  const namesAllChannels = names.length === (classCount ?? names.length) && names.length > 1 && names.some(isBuilding);
  const config = {
    metresPerPixel: data.resolution && data.resolution / 100,
    mean: data.standardization_mean ?? defaults?.mean,
    deviation: data.standardization_std ?? defaults?.deviation,
    classes: namesAllChannels ? names.map((name, index) => (isBuilding(name, index) ? name : '')) : undefined,
    threshold: data.seg_thresh,
    tile: data.tile_size ?? data.tiles_size,
    overlap: data.tiles_overlap === undefined ? undefined : data.tiles_overlap / 100,
  };
  return Object.fromEntries(Object.entries(config).filter(([, value]) => value !== undefined));
}
