import { MIN_COUNTED_AREA_M2, NO_CORRECTION_IOU } from './corrections.ts';
import { type Evaluation, SMALL_BUILDING_PIXELS } from './evaluate.ts';
import { computeFiniteMean } from './pixels.ts';
import { BOUNDARY_TOLERANCE_METRES } from './shapes.ts';
import { formatPValue, type PairedTest } from './t-test.ts';

type Scores = Evaluation['scores'][number];

export interface EvaluationSummary {
  readonly subject: string;
  readonly evaluation: Evaluation;
  readonly against?: PairedTest & { readonly subject: string; readonly meanIou: number };
  /** The mean building IoU under each degradation. */
  readonly robustness?: Readonly<Record<string, number>>;
}

const formatScore = (value: number, digitCount = 3) => (Number.isFinite(value) ? value.toFixed(digitCount) : '–');

/** A heading, then a row for each measure, with a column for each test set and one for their mean. */
export function formatScoreTable(scores: readonly Scores[]): string[][] {
  const hasMean = scores.length > 1;
  const formatRow = (name: string, select: (set: Scores) => number) => {
    const values = scores.map(select);
    return [name, ...[...values, ...(hasMean ? [computeFiniteMean(values)] : [])].map((value) => formatScore(value))];
  };
  const formatTextRow = (name: string, select: (set: Scores) => (number | string)[]) => [
    name,
    ...scores.map((set) => select(set).join(', ')),
    ...(hasMean ? [''] : []),
  ];
  const formatShapeRows = (prefix: string, select: (set: Scores) => Scores['buildings']) => [
    formatTextRow(`${prefix}labelled, found, matched`, (set) => [
      select(set).labelled,
      select(set).found,
      select(set).matched,
    ]),
    formatRow(`${prefix}F1, matched at IoU 0.5`, (set) => select(set).f1),
    formatRow(`${prefix}boundary F1 within ${BOUNDARY_TOLERANCE_METRES} m`, (set) => select(set).boundaryF1),
    formatRow(`${prefix}mean Hausdorff distance, m`, (set) => select(set).hausdorffMetres),
    formatRow(`${prefix}median outline error, m`, (set) => select(set).outlineErrorMetres),
  ];
  const smallPrefix = `Under ${SMALL_BUILDING_PIXELS} pixels: `;
  return [
    ['', ...scores.map(({ name }) => name), ...(hasMean ? ['mean'] : [])],
    formatRow('Building IoU', ({ pixels }) => pixels.iou),
    formatRow(
      `No correction needed: ${MIN_COUNTED_AREA_M2} m² or more, IoU ${NO_CORRECTION_IOU}`,
      ({ corrections }) => corrections.noCorrection,
    ),
    formatTextRow('Corners a building: labelled, found', ({ corrections }) =>
      [corrections.labelledCorners, corrections.foundCorners].map((mean) => formatScore(mean, 1)),
    ),
    formatTextRow('Buildings: joined, split', ({ corrections }) => [corrections.joined, corrections.split]),
    formatRow('False buildings a hectare', ({ corrections }) => corrections.falsePerHectare),
    ...formatShapeRows('Buildings: ', ({ buildings }) => buildings),
    formatRow('Pixel precision', ({ pixels }) => pixels.precision),
    formatRow('Pixel recall', ({ pixels }) => pixels.recall),
    formatRow('Pixel F1', ({ pixels }) => pixels.f1),
    formatRow('Average precision', ({ averagePrecision }) => averagePrecision),
    formatRow('mIoU', ({ pixels }) => pixels.meanIou),
    formatRow('Pixel accuracy', ({ pixels }) => pixels.pixelAccuracy),
    formatRow('Mean accuracy', ({ pixels }) => pixels.meanAccuracy),
    ...scores[0].pixels.classes.flatMap(({ name }, i) => [
      formatRow(`IoU of ${name}`, ({ pixels }) => pixels.classes[i].iou),
      formatRow(`Accuracy of ${name}`, ({ pixels }) => pixels.classes[i].accuracy),
    ]),
    formatRow(`${smallPrefix}IoU`, ({ smallBuildings }) => smallBuildings.iou),
    ...formatShapeRows(smallPrefix, ({ smallBuildings }) => smallBuildings),
  ];
}

/** The robustness results and the t-test, as sentences. */
export function formatRemarks({ evaluation, against, robustness = {} }: EvaluationSummary): string[] {
  const lines = Object.entries(robustness).map(
    ([name, iou]) =>
      `Building IoU (${name}) is ${formatScore(iou)}, a change of ${formatScore(iou - evaluation.meanIou)}.`,
  );
  if (!against) return lines;
  const { subject, meanIou, pairs, meanDifference, t, p } = against;
  const test = `the mean gain on it over ${pairs} cells is ${formatScore(meanDifference)}, t = ${formatScore(t)}, p = ${formatPValue(p)}`;
  return [...lines, `“${subject}” has building IoU ${formatScore(meanIou)}. In a paired t-test, ${test}.`];
}
