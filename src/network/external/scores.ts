import { RooftraceError } from '../../i18n/error.ts';
import type { Pixels } from '../../platform/pixels.ts';
import { normalisePixels } from '../tensors.ts';
import type { ModelConfig } from './config.ts';
import type { ExternalSession } from './session.ts';

/** A model's output, in either channel order. */
export interface Scores {
  readonly width: number;
  readonly height: number;
  /** Undefined if the output holds class indices. */
  readonly classCount?: number;
  getScore(pixel: number, channel: number): number;
}

const MAX_OUTPUT_STRIDE = 16;

const hasChannelsFirst = ({ inputShape }: ExternalSession) => inputShape[1] === 3;
const formatShape = (shape: readonly number[]) => shape.map((size) => (size > 0 ? size : '?')).join(' × ');

/** The side length of the model's square input, unless that is dynamic. */
export function getFixedTileSize(session: ExternalSession): number | undefined {
  const [batchSize, ...sizes] = session.inputShape;
  const [channelCount, height, width] = hasChannelsFirst(session) ? sizes : [sizes[2], sizes[0], sizes[1]];
  if (sizes.length !== 3 || channelCount !== 3 || batchSize > 1) {
    throw new RooftraceError('model.inputShape', { shape: formatShape(session.inputShape) });
  }
  if (Math.max(height, width) > 0 && height !== width)
    throw new RooftraceError('model.inputNotSquare', { width, height });
  return height > 0 ? height : undefined;
}

function toChannelsFirst(interleaved: Float32Array): Float32Array {
  const planar = new Float32Array(interleaved.length);
  for (let channel = 0, target = 0; channel < 3; channel++) {
    for (let source = channel; source < interleaved.length; source += 3) planar[target++] = interleaved[source];
  }
  return planar;
}

export async function computeScores(
  session: ExternalSession,
  pixels: Pixels,
  { mean, deviation }: Pick<ModelConfig, 'mean' | 'deviation'>,
): Promise<Scores> {
  const input = normalisePixels(pixels, mean, deviation);
  const { shape, values, isClassIndex } = await (hasChannelsFirst(session)
    ? session.run(toChannelsFirst(input), [1, 3, pixels.height, pixels.width])
    : session.run(input, [1, pixels.height, pixels.width, 3]));

  const sizes = shape.length === 3 ? [1, ...shape.slice(1)] : shape.slice(1);
  const isPlanar = shape.length === 3 || hasChannelsFirst(session);
  const [channelCount, height, width] = isPlanar ? sizes : [sizes[2], sizes[0], sizes[1]];
  // The output grid may be coarser than the input, but must have its aspect ratio.
  const hasInputAspect = Math.abs(width / pixels.width - height / pixels.height) <= 0.02;
  if (sizes.length !== 3 || width * MAX_OUTPUT_STRIDE < pixels.width || !hasInputAspect) {
    throw new RooftraceError('model.outputShape', { shape: formatShape(shape) });
  }
  const [pixelStride, channelStride] = isPlanar ? [1, width * height] : [channelCount, 1];
  return {
    width,
    height,
    classCount: isClassIndex ? undefined : channelCount,
    getScore: (pixel, channel) => Number(values[pixel * pixelStride + channel * channelStride]),
  };
}
