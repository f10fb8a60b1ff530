import { createMessage } from '../../i18n/catalog.ts';
import type { ByteSource } from '../../platform/files.ts';
import { getFootprint } from '../../raster/image-info.ts';
import { getFeatures } from '../../survey/features.ts';
import { listConflictingShapes } from '../../survey/merge/conflicts.ts';
import { Survey } from '../../survey/survey.ts';
import type { RawLayer } from '../vector/data.ts';
import { readProject } from './read.ts';

/** A project's shown buildings and homesteads. */
export async function readProjectLayers(file: ByteSource): Promise<RawLayer[]> {
  const { image, content } = await readProject(file);
  const layers = getFeatures(new Survey(image.placement.crsToGround, content));
  const { workArea } = content.settings;
  const covered = workArea.length > 0 ? workArea : [[getFootprint(image)]];
  const conflictsByLayer = Map.groupBy(listConflictingShapes(content), ({ layer }): string => layer);
  const listWarnings = (count = 0) => (count > 0 ? [createMessage('merge.openConflicts', { count })] : []);
  return Object.entries(layers).map(([name, features]) => ({
    name,
    features,
    covered,
    crs: image.placement.crs,
    skipped: 0,
    warnings: listWarnings(conflictsByLayer.get(name)?.length),
  }));
}
