import { createJpegDataUrl, formatSvgPath, renderHtmlPage, Table } from '../../formats/html/page.tsx';
import type { PrecisionRecallCurve } from './curve.ts';
import { type EvaluationSummary, formatRemarks, formatScoreTable } from './table.ts';
import { THUMBNAIL_SIZE } from './worst-errors.ts';

const LABEL_COLOUR = '#22e0f0';
const PREDICTION_COLOUR = '#ffd43b';

export async function renderEvaluationReport(summary: EvaluationSummary): Promise<string> {
  const { scores, curve, worstErrors } = summary.evaluation;
  const thumbnails = await Promise.all(
    worstErrors.map(async (error, rank) => ({ ...error, rank, ...(await error.renderThumbnail()) })),
  );
  return renderHtmlPage(
    `Evaluation of ${summary.subject}`,
    <>
      <Table rows={formatScoreTable(scores)} />
      {formatRemarks(summary).map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      <h2>Precision and recall of pixels</h2>
      <CurveChart curve={curve} />
      <h2>Worst errors</h2>
      <p>Labels are cyan, and predictions are yellow.</p>
      {thumbnails.map(({ rank, kind, imageName, squareMetres, jpeg, labels, predictions }) => (
        <figure key={rank} style={{ width: THUMBNAIL_SIZE }}>
          <svg width={THUMBNAIL_SIZE} height={THUMBNAIL_SIZE} role="img" aria-label={`A ${kind}`}>
            <image href={createJpegDataUrl(jpeg)} />
            <path d={formatSvgPath(labels)} fill="none" stroke={LABEL_COLOUR} strokeWidth={2} />
            <path d={formatSvgPath(predictions)} fill="none" stroke={PREDICTION_COLOUR} strokeWidth={2} />
          </svg>
          <figcaption>{`${Math.round(squareMetres)} m² ${kind} in ${imageName}`}</figcaption>
        </figure>
      ))}
    </>,
  );
}

function CurveChart({ curve: { points, averagePrecision } }: { curve: PrecisionRecallCurve }) {
  const side = 300;
  const line = points
    .filter(({ recall }) => recall >= 0)
    .map(({ recall, precision }) => `${recall * side},${(1 - precision) * side}`);
  return (
    <svg
      width={side + 70}
      viewBox={`-50 -10 ${side + 70} ${side + 55}`}
      role="img"
      aria-label="Precision against recall"
    >
      {[0, 0.25, 0.5, 0.75, 1].map((tick) => (
        <g key={tick}>
          <path d={`M0 ${tick * side}H${side}M${tick * side} 0V${side}`} stroke="#dee2e6" />
          <text x={-6} y={(1 - tick) * side + 4} textAnchor="end">
            {tick}
          </text>
          <text x={tick * side} y={side + 16} textAnchor="middle">
            {tick}
          </text>
        </g>
      ))}
      <polyline points={line.join(' ')} fill="none" stroke="#1971c2" strokeWidth={2} />
      <text x={side / 2} y={side + 36} textAnchor="middle">
        Recall
      </text>
      <text transform={`translate(-38 ${side / 2}) rotate(-90)`} textAnchor="middle">
        Precision
      </text>
      <text x={12} y={side - 12}>{`Average precision ${averagePrecision.toFixed(3)}, all sets together`}</text>
    </svg>
  );
}
