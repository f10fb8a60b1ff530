import { createElement, Fragment, type ReactNode } from 'react';
import { indexParcels, listParcels } from '../deliverables/parcels.ts';
import type { SheetContext } from '../deliverables/sheets/context.ts';
import { renderFieldMaps } from '../deliverables/sheets/field-maps.tsx';
import { renderParcelPlans } from '../deliverables/sheets/parcel-plan.tsx';
import { renderPublicNotice } from '../deliverables/sheets/public-notice.tsx';
import { DEFAULT_FIELD_MAP_SCALE, SHEET_KINDS, type SheetKind } from '../deliverables/sheets/sheet-options.ts';
import style from '../deliverables/sheets/sheets.css?raw';
import { renderBasemap } from '../formats/html/basemap.ts';
import { renderHtmlDocument } from '../formats/html/page.tsx';
import { type Language, loadCatalog } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import { runConcurrently } from '../platform/job.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import { type DeliveryOptions, projectSource } from './delivery-frame.ts';
import type { ImageJob, OperationResult } from './operation.ts';

export interface SheetsOptions extends DeliveryOptions {
  readonly kinds: readonly SheetKind[];
  /** The village's name. */
  readonly title: string;
  readonly language?: Language;
  /** Printed under the maps. The source is in its CRS. */
  readonly image?: ImageInfo;
  readonly fieldMapScale?: number;
  /** For a preview: the most sheets of each kind. */
  readonly maxSheetCount?: number;
}

export interface SheetsResult extends OperationResult {
  readonly html: string;
  readonly sheetCount: number;
}

/** With basemaps, more would approach the longest string that JavaScript engines allow. */
const MAX_SHEET_COUNT = 2000;
const BASEMAP_PIXELS_PER_MM = 6;
/** Overlaps the reading and encoding of basemaps. */
const CONCURRENT_SHEETS = 4;

/** One HTML document of A4 sheets, which a browser prints at true scale. */
export async function renderSheets(
  options: SheetsOptions,
  { readImage, signal, onProgress }: ImageJob = {},
): Promise<SheetsResult> {
  const { title, image, language = 'en', fieldMapScale = DEFAULT_FIELD_MAP_SCALE, maxSheetCount } = options;
  const { frame, features, warnings } = projectSource(options);
  const context: SheetContext = {
    ...indexParcels(listParcels(features)),
    catalog: await loadCatalog(language),
    title,
    gridName: frame.grid.name,
    toGrid: frame.toGrid,
    renderBasemap:
      image &&
      readImage &&
      (({ bounds, width, height }) =>
        renderBasemap(
          { image, readImage, toCrs: frame.toCrs },
          bounds,
          Math.max(width, height) * BASEMAP_PIXELS_PER_MM,
        )),
  };
  const listRenderers = {
    plans: () => renderParcelPlans(context),
    'field-maps': () => renderFieldMaps(context, fieldMapScale),
    notice: () => renderPublicNotice(context),
  };
  const renderers = SHEET_KINDS.filter((kind) => options.kinds.includes(kind)).flatMap((kind) =>
    listRenderers[kind]().slice(0, maxSheetCount),
  );
  if (renderers.length > MAX_SHEET_COUNT)
    throw new RooftraceError('sheet.tooMany', { count: renderers.length, limit: MAX_SHEET_COUNT });
  const sheets: ReactNode[] = [];
  await runConcurrently(
    CONCURRENT_SHEETS,
    [...renderers.entries()],
    async ([index, render]) => {
      sheets[index] = createElement(Fragment, { key: index }, await render());
    },
    { signal, onProgress },
  );
  return { html: renderHtmlDocument(title, sheets, language, style), sheetCount: sheets.length, warnings };
}
