import { type Affine, transformPoint } from '../../geo/affine.ts';
import { createTransformer } from '../../geo/transformer.ts';
import { boundsIntersect, getBounds, mapPoints } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { getFootprint } from '../../raster/image-info.ts';
import { openImagery } from '../imagery/imagery.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { setEarlierImage } from './earlier-image-slice.ts';

export const closeEarlierImage = () => setEarlierImage(undefined);

export async function openEarlierImage(workspace: Workspace, files: readonly File[]): Promise<void> {
  const lifetime = new AbortController();
  workspace.signal.addEventListener('abort', () => lifetime.abort());
  try {
    const { fileInfo, applyGeoreference, startReading } = await openImagery({ files }, lifetime.signal);
    const georeferenced = await applyGeoreference();
    if (!georeferenced) throw new RooftraceError('earlierImage.notGeoreferenced', { fileName: fileInfo.name });
    const { width, height, placement } = georeferenced.image;
    const toOpenCrs = createTransformer(
      placement.crs,
      workspace.image.placement.crs,
      getFootprint(georeferenced.image)[0],
      workspace.survey.settings.datumShift ?? undefined,
    );
    // Over a village, one CRS is an affine transform of another to well within a pixel.
    const [[x, y], right, below] = [
      [0.5, 0.5],
      [0.75, 0.5],
      [0.5, 0.75],
    ].map(([u, v]) => toOpenCrs(transformPoint(placement.pixelToCrs, [u * width, v * height])));
    const [a, b, c, d] = [
      (right[0] - x) / width,
      (below[0] - x) / height,
      (right[1] - y) / width,
      (below[1] - y) / height,
    ].map((step) => 4 * step);
    const pixelToCrs: Affine = [x - (a * width + b * height) / 2, a, b, y - (c * width + d * height) / 2, c, d];
    const image = { ...georeferenced.image, placement: { ...workspace.image.placement, pixelToCrs } };
    if (!boundsIntersect(getBounds(getFootprint(image)), getBounds(getFootprint(workspace.image)))) {
      throw new RooftraceError('earlierImage.disjoint', { fileName: fileInfo.name });
    }
    const imagery = await startReading(georeferenced);
    const covered = (await imagery.getCoverage()).map((polygon) => mapPoints(polygon, toOpenCrs));
    setEarlierImage({ image, imagery, covered, close: () => lifetime.abort() });
  } catch (error) {
    lifetime.abort();
    throw error;
  }
}
