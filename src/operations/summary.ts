import { renderBasemap } from '../formats/html/basemap.ts';
import { renderSummaryPage } from '../formats/html/summary.tsx';
import { getStem } from '../formats/registry.ts';
import { expandBounds, getBounds, getUnionBounds } from '../geometry/polygon.ts';
import type { Language } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import { getFootprint, type ImageInfo } from '../raster/image-info.ts';
import { createMetricFrame, transformFeatures } from './metric-frame.ts';
import type { ImageJob } from './operation.ts';
import { listFeatures, type SourceData } from './source.ts';

interface SummaryOptions {
  readonly fileName: string;
  readonly title?: string;
  readonly image?: ImageInfo;
  readonly language?: Language;
}

const BASEMAP_SIZE_PIXELS = 1600;
const MAP_MARGIN_METRES = 10;

/** The summary page. Its map shows the whole image if there is one, and otherwise the features' extent. */
export async function renderSummary(
  data: SourceData,
  options: SummaryOptions,
  { readImage }: ImageJob,
): Promise<string> {
  const { image, fileName, language = 'en' } = options;
  const imageCorners = image && getFootprint(image);
  const origin = imageCorners?.[0] ?? listFeatures(data)[0]?.polygon[0][0];
  if (!origin) throw new RooftraceError('source.empty');
  const { toMetres, toCrs } = createMetricFrame(image?.placement ?? data, origin);
  const features = transformFeatures(listFeatures(data), toMetres);
  const bounds = imageCorners
    ? getBounds(imageCorners.map(toMetres))
    : expandBounds(getUnionBounds(features.map(({ polygon }) => polygon)), MAP_MARGIN_METRES);
  const basemapUrl =
    image && readImage && (await renderBasemap({ image, readImage, toCrs }, bounds, BASEMAP_SIZE_PIXELS));
  return renderSummaryPage({
    title: options.title ?? getStem(image?.name ?? fileName),
    features,
    bounds,
    basemapUrl,
    language,
  });
}
