import { z } from 'zod';
import { RooftraceError } from '../i18n/error.ts';
import { ATTENTION_NAMES, ATTENTION_POSITIONS, DECODER_NAMES, ENCODER_NAMES, NETWORKS } from './architecture.ts';
import { wrapModelErrors } from './model-errors.ts';
import { dequantiseWeights, quantiseWeights } from './quantise.ts';
import { decodeSafetensors, encodeSafetensors, type StoredTensors } from './safetensors.ts';
import { SIZE_MULTIPLE } from './tensors.ts';

const FORMAT_VERSION = 2;

const settingsSchema = z.object({
  architecture: z.object({
    encoder: z.enum(ENCODER_NAMES),
    attention: z.enum(ATTENTION_NAMES),
    attentionAt: z.enum(ATTENTION_POSITIONS),
    decoder: z.enum(DECODER_NAMES),
    width: z.int().min(8).max(1024).multipleOf(8),
  }),
  /** The first class is the default, and has no output channel of its own. */
  classes: z.array(z.string()).min(1).max(254).readonly(),
  /** The ground resolution that the network was trained at, and runs at. */
  metresPerPixel: z.number().min(0.01).max(10),
  /** The maximum tile size for inference, in pixels. */
  tile: z.int().min(192).max(1024).multipleOf(SIZE_MULTIPLE),
  /** The probability above which a pixel is roof. */
  threshold: z.number().gt(0).lt(1),
});

export type ModelSettings = z.infer<typeof settingsSchema>;

export interface Model {
  readonly settings: ModelSettings;
  readonly tensors: StoredTensors;
}

export function encodeModel({ settings, tensors }: Model): Uint8Array<ArrayBuffer> {
  return encodeSafetensors({
    ...quantiseWeights(tensors),
    metadata: { rooftrace: JSON.stringify({ version: FORMAT_VERSION, ...settings }) },
  });
}

export function decodeModel(fileName: string, bytes: Uint8Array<ArrayBuffer>): Promise<Model> {
  return wrapModelErrors('model.invalid', fileName, () => {
    const file = decodeSafetensors(bytes);
    if (!file.metadata.rooftrace) throw new RooftraceError('model.missingSettings');
    const stored = JSON.parse(file.metadata.rooftrace);
    if (stored.version > FORMAT_VERSION) throw new RooftraceError('model.newerVersion', { fileName });
    // Version 1 had one network, one class and one size of tile.
    const version1Defaults = stored.version === 1 && {
      architecture: NETWORKS['resnet18-fpn'],
      classes: ['building'],
      tile: 576,
    };
    const { data: settings, error } = settingsSchema.safeParse({ ...stored, ...version1Defaults });
    if (error) throw new RooftraceError('model.invalidSetting', { key: error.issues[0].path.join('.') });
    return { settings, tensors: dequantiseWeights(file) };
  });
}
