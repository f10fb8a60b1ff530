import { findFormat } from '../../formats/registry.ts';
import { planPoints } from '../../formats/table/plan-points.ts';
import { readTable } from '../../formats/table/read.ts';
import type { Table } from '../../formats/table/table.ts';
import { resolveLayerCrs } from '../../formats/vector/layer-crs.ts';
import { joinParts } from '../../formats/vector/records.ts';
import { readSource, type VectorSource } from '../../formats/vector/source.ts';
import { suggestReading } from '../../formats/vector/suggest-reading.ts';
import type { Message } from '../../i18n/catalog.ts';
import { describeError } from '../../i18n/error.ts';
import { type FileRef, getFileName } from '../../platform/files.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { getAttribute } from '../../survey/shape.ts';
import type { OperationResult } from '../operation.ts';
import type { ImportChoices } from './choices.ts';
import { applyLayerPlan, type ImportedLayers, planLayers } from './layers.ts';
import { applyPointPlan, type ImportedPoints } from './points.ts';
import { guessRole } from './select-layers.ts';

/** What importing would do. Without a `result`, `error` says why, and the other members hold what is known so far. */
export interface ImportPreview extends OperationResult {
  readonly kind: 'layers' | 'mask' | 'points';
  /** The user's choices, completed with guesses. */
  readonly choices: ImportChoices;
  /** The name of the CRS that the file declares, or that is assumed for it. */
  readonly crsName?: string;
  readonly isCrsGuessed?: boolean;
  /** Whether the coordinates are the image's pixels, so that no CRS applies. */
  readonly isInPixels?: boolean;
  readonly availableLayers?: readonly string[];
  readonly availableClasses?: readonly string[];
  readonly columnNames?: readonly string[];
  readonly firstRows?: readonly (readonly string[])[];
  readonly result?: ImportedLayers | ImportedPoints;
  readonly error?: Message;
}

type Draft = { -readonly [K in keyof ImportPreview]: ImportPreview[K] };

const PREVIEW_ROW_COUNT = 4;

/** Returns a function that previews `files` under any choices. It decodes them again only for another encoding or CRS. */
export function createImportPreviewer(files: readonly FileRef[], image: ImageInfo) {
  const fileName = getFileName(files[0]);
  const formatKind = findFormat(fileName)?.kind;
  const kind = formatKind === 'table' ? 'points' : formatKind === 'image' ? 'mask' : 'layers';
  let cache: { key: string; content: Promise<VectorSource | Table> } | undefined;

  return async (choices: ImportChoices): Promise<ImportPreview> => {
    const { encoding, fileCrs: crs } = choices;
    const key = JSON.stringify([encoding, crs]);
    if (cache?.key !== key)
      cache = {
        key,
        content: kind === 'points' ? readTable(files[0], { encoding }) : readSource(files, { encoding, crs }),
      };
    const draft: Draft = { kind, choices, warnings: [] };
    try {
      const content = await cache.content;
      const result =
        'rows' in content ? previewPoints(draft, fileName, content, image) : previewLayers(draft, content, image);
      return { ...draft, result, warnings: [...draft.warnings, ...result.warnings] };
    } catch (error) {
      return { ...draft, error: describeError(error) };
    }
  };
}

function previewLayers(draft: Draft, source: VectorSource, image: ImageInfo): ImportedLayers {
  const { layerNames } = draft.choices;
  const polygonLayers = source.layers.filter(({ features }) => features.length > 0);
  draft.availableLayers = polygonLayers.map(({ name }) => name);
  draft.columnNames = [];
  const role =
    draft.choices.role ??
    (source.isMask ? 'buildings' : undefined) ??
    guessRole(
      source.fileName,
      polygonLayers.filter(({ name }) => layerNames?.includes(name) ?? true),
    );
  draft.choices = { ...draft.choices, role };
  const plan = planLayers(source, { ...draft.choices, role });
  const layers = plan.layers.filter(({ features }) => features.length > 0);
  const { fileCrs, axisOrder, zonePrefix } = draft.choices;
  const suggestion = layers[0] && !(fileCrs || axisOrder || zonePrefix) ? suggestReading(layers[0], image) : undefined;
  const { classField, classNames, fieldNames } = plan;
  draft.choices = {
    ...draft.choices,
    ...suggestion?.reading,
    classField,
    classNames,
    layerNames: layers.map(({ name }) => name),
  };
  draft.warnings = [plan.ambiguity, suggestion?.reason].filter((message) => message !== undefined);
  draft.availableClasses = plan.availableClasses;
  draft.columnNames = fieldNames;
  draft.firstRows = joinParts(layers[0]?.features.slice(0, 100) ?? [])
    .slice(0, PREVIEW_ROW_COUNT)
    .map(({ attributes }) => fieldNames.map((name) => String(getAttribute(attributes, name) ?? '')));
  if (layers[0]) {
    draft.isInPixels = layers[0].crs === 'pixels';
    draft.isCrsGuessed = layers[0].crs === 'unknown' || suggestion?.reading.fileCrs !== undefined;
    draft.crsName = resolveLayerCrs(source.fileName, layers[0], draft.choices, { image }).crs.name;
  }
  return applyLayerPlan(source, plan, { ...draft.choices, image });
}

function previewPoints(draft: Draft, fileName: string, table: Table, image: ImageInfo): ImportedPoints {
  const plan = planPoints(fileName, table, image, draft.choices);
  const { reading, columnNames, firstRowIndex } = plan;
  draft.choices = { ...draft.choices, ...reading };
  draft.warnings = plan.ambiguity ? [plan.ambiguity] : [];
  draft.crsName = image.placement.crs.name;
  draft.isCrsGuessed = true;
  draft.columnNames = columnNames;
  draft.firstRows = table.rows
    .slice(firstRowIndex, firstRowIndex + PREVIEW_ROW_COUNT)
    .map((row) => columnNames.map((_, i) => String(row[i] ?? '')));
  return applyPointPlan(fileName, table, plan, { image, shift: draft.choices.shift });
}
