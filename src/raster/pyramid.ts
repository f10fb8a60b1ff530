import { createDownsampledLevel } from './downsample.ts';
import type { Level } from './level.ts';
import type { Size } from './rect.ts';

export interface PyramidLevel extends Level {
  /** Number of full-resolution pixels that one pixel of this level spans. */
  readonly scaleX: number;
  readonly scaleY: number;
  /** Whether the level can be read without reading a finer one. */
  readonly isStored: boolean;
}

/** An image at every resolution, finest first. */
export interface Pyramid extends Size {
  readonly levels: readonly PyramidLevel[];
}

const COARSEST_SIDE = 64;

/** Uses the stored `overviews`, and computes missing levels on demand. */
export function buildPyramid(full: Level, overviews: readonly Level[] = []): Pyramid {
  const toStoredLevel = (level: Level) => ({
    ...level,
    scaleX: full.width / level.width,
    scaleY: full.height / level.height,
    isStored: true,
  });
  return completePyramid([toStoredLevel(full)], overviews.map(toStoredLevel));
}

/** Extends `finest` with coarser levels, down to a thumbnail. */
export function completePyramid(finest: readonly PyramidLevel[], overviews: readonly PyramidLevel[] = []): Pyramid {
  const levels = [...finest];
  const candidates = overviews.toSorted((a, b) => b.width - a.width);
  for (let last = levels[levels.length - 1]; Math.max(last.width, last.height) > COARSEST_SIDE; levels.push(last)) {
    const finer = last;
    last = candidates.find(({ width }) => width < finer.width && width * 3 > finer.width) ?? {
      ...createDownsampledLevel(finer),
      scaleX: finer.scaleX * 2,
      scaleY: finer.scaleY * 2,
      isStored: false,
    };
  }
  return { width: levels[0].width, height: levels[0].height, levels };
}
