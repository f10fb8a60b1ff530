import type { Polygon } from '../../geometry/polygon.ts';
import { getFootprint, getMetresPerPixel } from '../../raster/image-info.ts';
import { createEdgeTest } from '../../survey/review/image-edge.ts';
import { planReview } from '../../survey/review/plan.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The boundary is traced on a thumbnail, so its error is about this fraction of the image's size. */
const COVERAGE_ERROR_FRACTION = 1 / 600;
const MIN_TOLERANCE_METRES = 0.3;

const coverages = new WeakMap<Workspace, readonly Polygon[]>();

/** Traces the boundary of the image's valid pixels. Until it has, plans use the image's rectangle. */
export async function loadImageBoundary(workspace: Workspace): Promise<void> {
  await workspace.imagery.pyramidBuild?.done;
  coverages.set(workspace, await workspace.imagery.getCoverage());
}

export function createImageEdgeTest(workspace: Workspace): (shape: Shape) => boolean {
  const { survey, image } = workspace;
  const imageSizeMetres = Math.max(image.width, image.height) * Math.max(...getMetresPerPixel(image));
  const toleranceMetres = Math.max(MIN_TOLERANCE_METRES, COVERAGE_ERROR_FRACTION * imageSizeMetres);
  return createEdgeTest(survey, coverages.get(workspace) ?? [[getFootprint(image)]], toleranceMetres);
}

export const createReviewPlan = (workspace: Workspace) => planReview(workspace.survey, createImageEdgeTest(workspace));
