import { invertAffine, transformRings } from '../geo/affine.ts';
import type { Georeference } from '../geo/georeference.ts';
import { getBounds } from '../geometry/polygon.ts';
import { applyOverlapRule, compareFromNorth } from '../survey/overlap-rule.ts';
import type { Outline } from './outline.ts';

/** Applies the app's overlap rule and sorts from north to south, so the result is independent of worker timing. */
export function resolveOverlaps(outlines: readonly Outline[], { crsToGround }: Georeference): Outline[] {
  const groundToCrs = invertAffine(crsToGround);
  const candidates = outlines.map((outline) => ({ ...outline, polygon: transformRings(crsToGround, outline.polygon) }));
  return applyOverlapRule(candidates)
    .flatMap((ground, i) => {
      if (!ground) return [];
      const polygon = ground === candidates[i].polygon ? outlines[i].polygon : transformRings(groundToCrs, ground);
      return [{ outline: { ...outlines[i], polygon }, bounds: getBounds(ground[0]) }];
    })
    .sort((a, b) => compareFromNorth(a.bounds, b.bounds))
    .map(({ outline }) => outline);
}
