import { interpolateBilinear } from '../../geometry/numbers.ts';
import { getOutputChannelCount, type ImageSize } from '../tensors.ts';
import type { ModelConfig } from './config.ts';
import type { Scores } from './scores.ts';

export const listBuildingClasses = ({ classes }: Pick<ModelConfig, 'classes'>) => [...new Set(classes.filter(Boolean))];

/** Converts scores to the channels of Rooftrace's own networks, [roof, edge, further classes…], on a grid of `size`. */
export function convertToProbabilities(
  scores: Scores,
  config: ModelConfig,
  hasEdgeChannel: boolean,
  size: ImageSize,
): Float32Array {
  const buildingClasses = listBuildingClasses(config);
  const channelCount = getOutputChannelCount(buildingClasses);
  const classIndices = config.classes.map((name) => buildingClasses.indexOf(name));
  const result = new Float32Array(scores.width * scores.height * channelCount);
  const probabilities = new Float64Array(config.classes.length);
  const likeliestClasses = new Int16Array(scores.width * scores.height);
  for (let pixel = 0, offset = 0; offset < result.length; pixel++, offset += channelCount) {
    computeClassProbabilities(scores, pixel, config.output, probabilities);
    let maximum = 0;
    for (let i = 0; i < probabilities.length; i++) {
      if (classIndices[i] >= 0) result[offset] = Math.min(1, result[offset] + probabilities[i]);
      if (classIndices[i] > 0) result[offset + 1 + classIndices[i]] += probabilities[i];
      if (probabilities[i] > maximum) {
        maximum = probabilities[i];
        likeliestClasses[pixel] = classIndices[i];
      }
    }
    if (hasEdgeChannel) result[offset + 1] = probabilities[probabilities.length - 1] / maximum;
  }
  if (buildingClasses.length > 1) markClassBoundaries(result, likeliestClasses, scores.width);
  return scores.width === size.width && scores.height === size.height ? result : resizeMap(result, scores, size);
}

/** Sets the edge channel where two building classes meet, so that touching roofs of different classes stay apart. */
function markClassBoundaries(result: Float32Array, classIndices: Int16Array, width: number): void {
  const channelCount = result.length / classIndices.length;
  const markPair = (pixel: number, neighbour: number) => {
    if (classIndices[pixel] < 0 || classIndices[neighbour] < 0 || classIndices[pixel] === classIndices[neighbour])
      return;
    result[pixel * channelCount + 1] = 1;
    result[neighbour * channelCount + 1] = 1;
  };
  for (let pixel = 0; pixel < classIndices.length; pixel++) {
    if (pixel % width > 0) markPair(pixel, pixel - 1);
    if (pixel >= width) markPair(pixel, pixel - width);
  }
}

function resizeMap(values: Float32Array, from: ImageSize, to: ImageSize): Float32Array {
  const channelCount = values.length / (from.width * from.height);
  const toSource = (index: number, sourceLength: number, targetLength: number) =>
    Math.max(0, Math.min(sourceLength - 1.001, ((index + 0.5) * sourceLength) / targetLength - 0.5));
  return new Float32Array(to.width * to.height * channelCount).map((_, i) => {
    const pixel = Math.floor(i / channelCount);
    const x = toSource(pixel % to.width, from.width, to.width);
    const y = toSource(Math.floor(pixel / to.width), from.height, to.height);
    const offset = (Math.floor(y) * from.width + Math.floor(x)) * channelCount + (i % channelCount);
    return interpolateBilinear(values, offset, channelCount, from.width * channelCount, x % 1, y % 1);
  });
}

function computeClassProbabilities(
  { classCount, getScore }: Scores,
  pixel: number,
  output: ModelConfig['output'],
  result: Float64Array,
): void {
  for (let i = 0; i < result.length; i++)
    result[i] = classCount ? getScore(pixel, i) : Number(getScore(pixel, 0) === i);
  if (output === 'probabilities' || !classCount) return;
  const maximum = result.reduce((a, b) => Math.max(a, b));
  // A single logit competes with a logit of zero, which makes the softmax a sigmoid.
  let total = result.length === 1 ? Math.exp(-maximum) : 0;
  for (let i = 0; i < result.length; i++) {
    result[i] = Math.exp(result[i] - maximum);
    total += result[i];
  }
  for (let i = 0; i < result.length; i++) result[i] /= total;
}
