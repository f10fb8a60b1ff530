import { SHEET_KINDS } from '../deliverables/sheets/sheet-options.ts';
import { encodeCsv } from '../formats/csv/write.ts';
import { findFormat } from '../formats/registry.ts';
import { formatMessage, loadCatalog, type Message } from '../i18n/catalog.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import { reportAccuracy } from './accuracy.ts';
import { bundleFiles } from './bundle.ts';
import { checkSource } from './check.ts';
import { exportCornerTable } from './corners.ts';
import { type ExportSettings, exportFeatures } from './export.ts';
import type { ImageJob, OperationResult } from './operation.ts';
import { PRODUCT_SUFFIXES } from './products.ts';
import { renderSheets } from './sheets.ts';
import { readSource, removeSuggestions, type SurveySource } from './source.ts';

export interface DeliverOptions extends Omit<ExportSettings, 'fileName'> {
  readonly source: SurveySource;
  readonly image: ImageInfo;
  /** Keys of `PRODUCT_SUFFIXES`. */
  readonly products: readonly string[];
  /** The start of every file name. */
  readonly stem: string;
  /** The village's name. */
  readonly title: string;
  readonly isCheckedOnly: boolean;
  /** Prints the image under the sheets' maps. */
  readonly hasBasemap: boolean;
  readonly fieldMapScale?: number;
  /** For a preview: the most sheets of each kind. */
  readonly maxSheetCount?: number;
}

export interface DeliverResult extends OperationResult {
  /** The only file, or a zip of several. */
  readonly file: File;
}

export async function deliverSurvey(options: DeliverOptions, job: ImageJob = {}): Promise<DeliverResult> {
  const { products, stem, image } = options;
  const survey = options.isCheckedOnly ? removeSuggestions(options.source) : options.source;
  const common = { ...options, source: readSource(survey) };
  const warnings = new Map<string, Message>();
  const collectWarnings = <T extends OperationResult>(result: T) => {
    for (const warning of result.warnings) warnings.set(JSON.stringify(warning), warning);
    return result;
  };

  async function createFiles(product: string, fileName: string): Promise<readonly File[]> {
    if (SHEET_KINDS.some((kind) => kind === product)) {
      const kinds = SHEET_KINDS.filter((kind) => products.includes(kind));
      const sheets = await renderSheets({ ...common, kinds, image: options.hasBasemap ? image : undefined }, job);
      return [new File([collectWarnings(sheets).html], fileName)];
    }
    if (product === 'corners') return [collectWarnings(await exportCornerTable({ ...common, fileName })).file];
    if (product === 'checks') return [new File([await encodeIssueList(survey, options)], fileName)];
    if (product === 'accuracy') {
      const report = await reportAccuracy({ ...common, points: survey.content.settings.points });
      return [new File([collectWarnings(report).html], fileName)];
    }
    return collectWarnings(await exportFeatures({ ...common, fileName, crs: getChosenCrs(fileName, options) }, job))
      .files;
  }

  const files: File[] = [];
  for (const [suffix, [product]] of Map.groupBy(products, (id) => PRODUCT_SUFFIXES[id])) {
    job.signal?.throwIfAborted();
    files.push(...(await createFiles(product, stem + suffix)));
  }
  return { file: await bundleFiles(files, `${stem}.zip`), warnings: [...warnings.values()] };
}

/** The chosen grid applies to every format that can hold it. */
function getChosenCrs(fileName: string, { crs }: DeliverOptions) {
  const format = findFormat(fileName);
  return format?.kind === 'image' || (format && 'crs' in format && format.crs === 'lon-lat') ? undefined : crs;
}

async function encodeIssueList(source: SurveySource, { language = 'en' }: DeliverOptions): Promise<Blob> {
  const catalog = await loadCatalog(language);
  const { issues } = await checkSource({ source });
  return encodeCsv([
    [catalog['check.issueColumn'](), catalog['check.waiverColumn']()],
    ...issues.map(({ message, waiverReason }) => [formatMessage(message, catalog), waiverReason]),
  ]);
}
