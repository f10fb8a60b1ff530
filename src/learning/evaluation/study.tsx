import { renderHtmlPage, Table } from '../../formats/html/page.tsx';
import { COST_TILE_SIZE } from '../../network/cost.ts';
import { compareEvaluations, type Evaluation } from './evaluate.ts';
import { computeFiniteMean } from './pixels.ts';
import { formatPValue } from './t-test.ts';

/** The scores and costs of one study row. */
export interface StudyResult {
  readonly name: string;
  readonly evaluation: Pick<Evaluation, 'meanIou' | 'scores' | 'cellIous'>;
  readonly parameters: number;
  readonly gmac: number;
  readonly trainingSeconds: number;
}

export function formatStudyTable(results: readonly StudyResult[]): string[][] {
  const rows = results.map(({ name, evaluation, parameters, gmac, trainingSeconds }, i) => {
    const computeSetMean = (select: (scores: Evaluation['scores'][number]) => number) =>
      computeFiniteMean(evaluation.scores.map(select));
    const { t, p } = compareEvaluations(evaluation, results[0].evaluation);
    const scores = [
      evaluation.meanIou,
      computeSetMean(({ pixels }) => pixels.meanIou),
      computeSetMean(({ buildings }) => buildings.f1),
      computeSetMean(({ buildings }) => buildings.boundaryF1),
    ];
    return [
      name,
      ...scores.map((score) => score.toFixed(3)),
      ...[parameters / 1e6, gmac, trainingSeconds / 60].map((cost) => cost.toFixed(1)),
      ...(i === 0 ? ['', ''] : [t.toFixed(2), formatPValue(p)]),
    ];
  });
  return [['', 'Building IoU', 'mIoU', 'F1', 'Boundary F1', 'Parameters, M', 'GMAC', 'Minutes', 't', 'p'], ...rows];
}

const LABEL_WIDTH = 220;
const BAR_WIDTH = 500;
const ROW_HEIGHT = 24;

export function renderStudyReport(title: string, results: readonly StudyResult[]): string {
  return renderHtmlPage(
    title,
    <>
      <Table rows={formatStudyTable(results)} />
      <p>
        F1 is for whole buildings, GMAC for a tile of {COST_TILE_SIZE} pixels, and minutes are those of training. The
        t-test pairs building IoU cell by cell with the first row’s. It does not allow for how much another seed would
        change a model.
      </p>
      <h2>Building IoU</h2>
      <svg
        width={LABEL_WIDTH + BAR_WIDTH + 50}
        height={ROW_HEIGHT * results.length}
        role="img"
        aria-label="Building IoU"
      >
        {results.map(({ name, evaluation: { meanIou } }, i) => (
          <g key={name} transform={`translate(${LABEL_WIDTH} ${ROW_HEIGHT * i})`}>
            <text x={-8} y={15} textAnchor="end">
              {name}
            </text>
            <rect width={BAR_WIDTH * meanIou} y={2} height={ROW_HEIGHT - 6} fill="#1971c2" />
            <text x={BAR_WIDTH * meanIou + 6} y={15}>
              {meanIou.toFixed(3)}
            </text>
          </g>
        ))}
      </svg>
    </>,
  );
}
