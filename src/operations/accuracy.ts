import { type Accuracy, measureAccuracy } from '../deliverables/accuracy.ts';
import { renderAccuracyReport } from '../deliverables/accuracy-report.tsx';
import type { Language } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import type { NamedPoint } from '../survey/settings.ts';
import { type DeliveryOptions, projectSource } from './delivery-frame.ts';
import type { OperationResult } from './operation.ts';

export interface AccuracyOptions extends DeliveryOptions {
  /** GNSS check points, in the source's CRS. */
  readonly points: readonly NamedPoint[];
  /** In metres. A point that is further from every corner is unmatched. */
  readonly searchRadius?: number;
  readonly title: string;
  readonly language?: Language;
}

export interface AccuracyResult extends OperationResult {
  /** With positions in the grid. */
  readonly accuracy: Accuracy;
  readonly gridName: string;
  readonly html: string;
}

export async function reportAccuracy(options: AccuracyOptions): Promise<AccuracyResult> {
  if (options.points.length === 0) throw new RooftraceError('accuracy.noPoints');
  const { frame, features, warnings } = projectSource(options);
  const points = options.points.map(({ name, at }) => ({ name, position: frame.toMetres(at) }));
  const measured = measureAccuracy(
    features.map(({ polygon }) => polygon),
    points,
    options.searchRadius,
  );
  const residuals = measured.residuals.map((residual) => ({ ...residual, position: frame.toGrid(residual.position) }));
  const report = { accuracy: { ...measured, residuals }, gridName: frame.grid.name };
  return { ...report, warnings, html: await renderAccuracyReport({ ...options, ...report }) };
}
