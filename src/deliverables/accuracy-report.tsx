import { renderHtmlPage, Table } from '../formats/html/page.tsx';
import { type Catalog, type Language, loadCatalog } from '../i18n/catalog.ts';
import type { Accuracy, Residual } from './accuracy.ts';

interface AccuracyReport {
  readonly accuracy: Accuracy;
  readonly gridName: string;
  readonly title: string;
  readonly language?: Language;
}

/** Rounds first, so that a tiny negative value does not print as "-0.000". */
const formatMetres = (value?: number) => (value === undefined ? '' : (Math.round(value * 1000) / 1000 + 0).toFixed(3));

const formatError = (error: Residual['error']) => [error?.north, error?.east, error?.distance].map(formatMetres);

/** A header, a row for each check point, and the RMSE. */
export function createResidualRows({ residuals, rmse }: Accuracy, catalog: Catalog): string[][] {
  return [
    [
      catalog['accuracy.point'](),
      catalog['sheet.northing'](),
      catalog['sheet.easting'](),
      'ΔX (m)',
      'ΔY (m)',
      'ΔS (m)',
      catalog['sheet.notes'](),
    ],
    ...residuals.map(({ name, position: [east, north], error, status }) => [
      name,
      ...[north, east].map(formatMetres),
      ...formatError(error),
      status === 'measured' ? '' : catalog[`accuracy.${status}`](),
    ]),
    [catalog['accuracy.rmse'](), '', '', ...formatError(rmse), ''],
  ];
}

export function describeAccuracy({ residuals, measuredCount, rmse, maxError = 0 }: Accuracy, catalog: Catalog): string {
  if (!rmse) return catalog['accuracy.noneMeasured']();
  return catalog['accuracy.result']({ measuredCount, pointCount: residuals.length, rmse: rmse.distance, maxError });
}

export async function renderAccuracyReport({
  accuracy,
  gridName,
  title,
  language = 'en',
}: AccuracyReport): Promise<string> {
  const catalog = await loadCatalog(language);
  return renderHtmlPage(
    catalog['accuracy.title']({ title }),
    <>
      <p>
        <strong>{describeAccuracy(accuracy, catalog)}</strong>
      </p>
      <Table rows={createResidualRows(accuracy, catalog)} />
      <p>{catalog['accuracy.method']({ gridName, searchRadius: accuracy.searchRadius })}</p>
    </>,
    language,
  );
}
