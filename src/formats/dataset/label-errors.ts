import { computeIou } from '../../geometry/overlay.ts';
import { mapPoints, type Polygon } from '../../geometry/polygon.ts';
import { forEachSpan, type Mask } from '../../geometry/rasterise.ts';
import { VOID } from '../voc/palette.ts';

/** Polygons are in the tile's pixels. */
export interface LabelError {
  readonly kind: 'missing' | 'false' | 'shifted';
  /** From 0 to 1. It orders errors, and is not a probability. */
  readonly score: number;
  /** The suspect label, unless one is missing. */
  readonly label?: Polygon;
  /** The outline that the model proposes, unless it sees no building. */
  readonly prediction?: Polygon;
}

export interface TileComparison {
  /** The parts of the tile's building objects. */
  readonly labels: readonly Polygon[];
  readonly predictions: readonly Polygon[];
  /** 1 on a labelled building, `VOID` on void, and 0 elsewhere. */
  readonly buildingMask: Mask;
  /** The model's roof probability at each pixel, from 0 to 255. */
  readonly probabilities: Uint8Array;
  readonly metresPerPixel: number;
}

/** A disagreement of this area has half the weight of a large one. Models and labellers differ most on small ones. */
const HALF_WEIGHT_AREA_M2 = 25;
const MIN_SCORE = 0.1;
/** A model is surer of background than of roofs, so a false label's certainty is scaled to match the other kinds'. */
const FALSE_LABEL_WEIGHT = 0.75;
/** A smaller gain in mean probability may be only a difference in how the outline was drawn. */
const FULL_WEIGHT_GAIN = 0.15;
/** Above this score, a label that lies on no roof is reported as shifted rather than false. */
const SURE_SHIFT_SCORE = 0.5;
/** A shorter offset is within the accuracy of both the model and the labels. */
const MIN_SHIFT_METRES = 1;
const MAX_SHIFT_METRES = 4;
const SHIFT_STEP_METRES = 0.5;
/** A predicted outline replaces a shifted label if it has this intersection over union with the moved label. */
const MIN_REPLACEMENT_IOU = 0.6;

/**
 * A tile's likely label errors, the likeliest first. Each score is the model's certainty times a weight for the area in
 * dispute, so the three kinds are comparable.
 */
export function compareLabels(tile: TileComparison): LabelError[] {
  const labelErrors = tile.labels.map((label) => checkLabel(label, tile)).filter(({ score }) => score >= MIN_SCORE);
  const proposed = new Set(labelErrors.map(({ prediction }) => prediction));
  const missing = tile.predictions.filter((one) => !proposed.has(one)).map((one) => checkPrediction(one, tile));
  return [...labelErrors, ...missing.filter(({ score }) => score >= MIN_SCORE)].sort((a, b) => b.score - a.score);
}

function weighArea(pixelCount: number, { metresPerPixel }: TileComparison): number {
  const area = pixelCount * metresPerPixel ** 2;
  return area / (area + HALF_WEIGHT_AREA_M2);
}

/** Maps 0.5 to 0 and 1 to 1, and rises slowly at first, so that an unsure model raises no alarm. */
const toCertainty = (fraction: number) => Math.max(0, 2 * fraction - 1) ** 2;

function listPixels(polygon: Polygon, mask: Mask): number[] {
  const indices: number[] = [];
  forEachSpan(polygon, mask, (row, start, end) => {
    for (let x = start; x < end; x++) indices.push(row * mask.width + x);
  });
  return indices;
}

const sumProbabilities = (indices: readonly number[], { probabilities }: TileComparison) =>
  indices.reduce((sum, index) => sum + probabilities[index], 0) / 255;

function checkPrediction(prediction: Polygon, tile: TileComparison): LabelError {
  const pixels = listPixels(prediction, tile.buildingMask);
  const unlabelled = pixels.filter((index) => tile.buildingMask.data[index] === 0);
  const certainty = toCertainty(sumProbabilities(unlabelled, tile) / Math.max(1, pixels.length));
  return { kind: 'missing', score: certainty * weighArea(unlabelled.length, tile), prediction };
}

function checkLabel(label: Polygon, tile: TileComparison): LabelError {
  const pixels = listPixels(label, tile.buildingMask);
  const fit = sumProbabilities(pixels, tile) / Math.max(1, pixels.length);
  const falseScore = FALSE_LABEL_WEIGHT * toCertainty(1 - fit) * weighArea(pixels.length, tile);
  const shift = findBestShift(pixels, tile);
  // A shift frees as much background as it covers roof.
  const shiftWeight = weighArea(2 * shift.gain * pixels.length, tile) * Math.min(1, shift.gain / FULL_WEIGHT_GAIN);
  const shiftScore = Math.max(0, 2 * shift.fit - 1) * shiftWeight;
  if (shiftScore <= Math.min(falseScore, SURE_SHIFT_SCORE)) return { kind: 'false', score: falseScore, label };

  const moved = mapPoints(label, ([x, y]) => [x + shift.dx, y + shift.dy]);
  const isReplacement = (prediction: Polygon) => computeIou(prediction, moved) >= MIN_REPLACEMENT_IOU;
  const prediction = shiftScore >= MIN_SCORE ? (tile.predictions.find(isReplacement) ?? moved) : moved;
  return { kind: 'shifted', score: Math.max(shiftScore, falseScore), label, prediction };
}

/** The offset at which a label has the highest mean roof probability. Other labels' ground counts as no roof. */
function findBestShift(pixels: readonly number[], { buildingMask, probabilities, metresPerPixel }: TileComparison) {
  const { width, height, data } = buildingMask;
  const step = Math.max(1, Math.round(SHIFT_STEP_METRES / metresPerPixel));
  const maxOffset = step * Math.round(MAX_SHIFT_METRES / metresPerPixel / step);
  const levels = probabilities.map((level, i) => (data[i] === 0 ? level : 0));
  for (const index of pixels) levels[index] = probabilities[index];
  const samples = pixels.filter((index) => (index % width) % step === 0 && Math.floor(index / width) % step === 0);
  const measureFit = (dx: number, dy: number) => {
    let sum = 0;
    for (const index of samples) {
      const x = (index % width) + dx;
      const shifted = index + dy * width + dx;
      if (x >= 0 && x < width && shifted >= 0 && shifted < width * height) sum += levels[shifted];
    }
    return sum / 255 / Math.max(1, samples.length);
  };
  const unshiftedFit = measureFit(0, 0);
  let best = { dx: 0, dy: 0, fit: unshiftedFit };
  for (let dy = -maxOffset; dy <= maxOffset; dy += step) {
    for (let dx = -maxOffset; dx <= maxOffset; dx += step) {
      const fit = measureFit(dx, dy);
      if (fit > best.fit) best = { dx, dy, fit };
    }
  }
  const isSignificant = Math.hypot(best.dx, best.dy) * metresPerPixel >= MIN_SHIFT_METRES;
  return { ...best, gain: isSignificant ? best.fit - unshiftedFit : 0 };
}

/** For `TileComparison.buildingMask`. */
export function createBuildingMask(classes: Mask, buildingLabels: ReadonlySet<number>): Mask {
  const values = Uint8Array.from({ length: 256 }, (_, label) =>
    label === VOID ? VOID : Number(buildingLabels.has(label)),
  );
  return { ...classes, data: classes.data.map((label) => values[label]) };
}
