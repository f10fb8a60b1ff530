import { RooftraceError } from '../../i18n/error.ts';
import { createPixels } from '../../platform/pixels.ts';
import { createSeededRandom } from '../../platform/random.ts';
import { listRuntimes } from '../runtime/list-runtimes.ts';
import { type ModelInspection, NORMALISATIONS } from './config.ts';
import { readDeepnessConfig } from './deepness.ts';
import type { ExternalProgram } from './program.ts';
import { computeScores, getFixedTileSize } from './scores.ts';
import { createExternalSession, supportsRuntime } from './session.ts';

const MIN_TILE_SIZE = 64;
const MAX_TILE_SIZE = 2048;
const DEFAULT_TILE_SIZE = 512;
const PROBE_TILE_SIZE = 256;

function checkTileSize(size: number): number {
  if (size >= MIN_TILE_SIZE && size <= MAX_TILE_SIZE) return size;
  throw new RooftraceError('model.tileSize', { size, minSize: MIN_TILE_SIZE, maxSize: MAX_TILE_SIZE });
}

/** Reads a model's metadata and runs it once on noise, which shows its shapes and whether it outputs logits. */
export async function inspectProgram(program: ExternalProgram): Promise<ModelInspection> {
  const runtime = (await listRuntimes('cpu')).find((candidate) => supportsRuntime(program, candidate));
  await using session = await createExternalSession(program, runtime);
  const fixedSize = getFixedTileSize(session);
  const probeSize = checkTileSize(fixedSize ?? PROBE_TILE_SIZE);
  const noise = createPixels(probeSize, probeSize);
  const random = createSeededRandom(1);
  noise.data.set(noise.data.map(() => 1 + 254 * random()));
  const { width, height, classCount, getScore } = await computeScores(session, noise, NORMALISATIONS.imagenet);
  const scores = Array.from({ length: width * height }, (_, pixel) => getScore(pixel, pixel % (classCount ?? 1)));
  if (scores.some(Number.isNaN)) throw new RooftraceError('model.outputNaN');

  const declared = program.kind === 'onnx' ? readDeepnessConfig(program.bytes, classCount) : {};
  const knownConfig = {
    output: scores.some((score) => score < -0.001 || score > 1.001) ? ('logits' as const) : ('probabilities' as const),
    classes: { 1: ['building'], 2: ['', 'building'] }[classCount ?? 0],
    threshold: 0.5,
    ...declared,
    tile: checkTileSize(fixedSize ?? declared.tile ?? DEFAULT_TILE_SIZE),
  };
  return { name: program.name, knownConfig, classCount };
}
