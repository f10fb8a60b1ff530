import { composeAffines, invertAffine, transformPoint } from '../../geo/affine.ts';
import { isLocalGrid } from '../../geo/crs.ts';
import { createTransformer, type DatumShift } from '../../geo/transformer.ts';
import { boundsIntersect, getBounds, type Point } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { getFootprint } from '../../raster/image-info.ts';
import { hasArbitraryOrigin, type SurveyContent, transformContent } from '../../survey/content.ts';
import type { Project } from './write.ts';

/**
 * A project's content in the CRS of `image`. If that is the project's own image with a corrected georeference, traced
 * outlines follow the pixels, and GNSS points and reference layers keep their surveyed positions. Reviewed ground
 * applies only to the image on which it was reviewed.
 */
export function alignProject(
  { image: saved, content }: Project,
  image: Project['image'],
  shift?: DatumShift,
): SurveyContent {
  const [from, to] = [saved.placement, image.placement];
  const isSameImage = saved.id === image.id;
  if (isSameImage && String(from.pixelToCrs) === String(to.pixelToCrs)) return content;
  const hasLocalGrid = [from.crs, to.crs].some(isLocalGrid);
  const followsPixels = isSameImage || (hasLocalGrid && saved.width === image.width && saved.height === image.height);
  const transformByPixels = transformPoint.bind(null, composeAffines(invertAffine(from.pixelToCrs), to.pixelToCrs));
  const createSurveyedTransform = () => {
    if (!followsPixels || !hasLocalGrid) return createTransformer(from.crs, to.crs, getFootprint(saved)[0], shift);
    return isSameImage && !hasArbitraryOrigin(from.pixelToCrs) ? (point: Point) => point : transformByPixels;
  };
  const transformSurveyed = createSurveyedTransform();
  const transformTraced = followsPixels ? transformByPixels : transformSurveyed;

  const savedBounds = getBounds(getFootprint(saved).map((corner) => transformTraced(corner)));
  if (!boundsIntersect(savedBounds, getBounds(getFootprint(image))))
    throw new RooftraceError('project.otherGround', { savedImage: saved.name, openImage: image.name });
  const aligned = transformContent(content, transformTraced, transformSurveyed);
  return isSameImage ? aligned : { ...aligned, settings: { ...aligned.settings, reviewed: [], ignored: [] } };
}
