import { createCocoEncoder } from '../coco/write.ts';
import { createVocEncoder } from '../voc/write.ts';
import { createYoloEncoder } from '../yolo/write.ts';
import type { DatasetFormat } from './dataset.ts';
import type { DatasetEncoder, EncoderOptions } from './encoder.ts';

const ENCODER_FACTORIES = { voc: createVocEncoder, coco: createCocoEncoder, yolo: createYoloEncoder };

export function createEncoder(format: DatasetFormat, options: EncoderOptions): DatasetEncoder {
  return ENCODER_FACTORIES[format](options);
}
