export const BACKGROUND = 0;
export const UNASSIGNED = -1;

/** A seed is a connected area below this edge probability. */
const MAX_SEED_EDGE = 0.08;
const MIN_SEED_M2 = 2;
/** A boundary with a lower wall score is a ridge or a change of material, not a party wall. */
const MIN_WALL_SCORE = 0.55;
/** At this depth of the smaller basin, a boundary's wall score is its mean edge probability. */
const NEUTRAL_DEPTH_METRES = 3.5;
const DEPTH_WEIGHT = 0.2;

/** A region on a grid whose outermost pixels are background. */
interface RegionGrid {
  readonly width: number;
  readonly labels: Int32Array;
  /** Edge probabilities, from 0 to 255. */
  readonly edges: Uint8Array;
}

/**
 * Gives each unassigned pixel a positive label, one for each roof. It is a marker-based watershed of the edge
 * probability, after which basins are merged wherever the boundary between them is too weak to be a party wall.
 */
export function segmentByEdges(grid: RegionGrid, metresPerPixel: number): void {
  const { labels } = grid;
  const seedCount = labelSeeds(grid, MIN_SEED_M2 / metresPerPixel ** 2);
  if (seedCount < 2) {
    for (let pixel = 0; pixel < labels.length; pixel++) if (labels[pixel] !== BACKGROUND) labels[pixel] = 1;
    return;
  }
  growSeeds(grid);
  const roots = mergeBasins(grid, seedCount, metresPerPixel);
  for (let pixel = 0; pixel < labels.length; pixel++) labels[pixel] = roots[labels[pixel]];
}

/** Labels each connected area of low edge probability that has at least `minPixelCount` pixels. Returns their count. */
function labelSeeds({ width, labels, edges }: RegionGrid, minPixelCount: number): number {
  const maxLevel = MAX_SEED_EDGE * 255;
  const offsets = [-width, -1, 1, width];
  const rejected: number[][] = [];
  let seedCount = 0;
  for (let first = 0; first < labels.length; first++) {
    if (labels[first] !== UNASSIGNED || edges[first] >= maxLevel) continue;
    labels[first] = seedCount + 1;
    const queue = [first];
    for (let head = 0; head < queue.length; head++) {
      for (let side = 0; side < 4; side++) {
        const next = queue[head] + offsets[side];
        if (labels[next] !== UNASSIGNED || edges[next] >= maxLevel) continue;
        labels[next] = seedCount + 1;
        queue.push(next);
      }
    }
    if (queue.length >= minPixelCount) seedCount++;
    else rejected.push(queue);
  }
  for (const pixels of rejected) for (const pixel of pixels) labels[pixel] = UNASSIGNED;
  return seedCount;
}

/** Floods from the seeds in order of edge probability, so that basins meet on its ridges. */
function growSeeds({ width, labels, edges }: RegionGrid): void {
  const offsets = [-width, -1, 1, width];
  const buckets = Array.from({ length: 256 }, (): number[] => []);
  const expand = (pixel: number, level: number) => {
    for (let side = 0; side < 4; side++) {
      const next = pixel + offsets[side];
      if (labels[next] !== UNASSIGNED) continue;
      labels[next] = labels[pixel];
      buckets[Math.max(level, edges[next])].push(next);
    }
  };
  for (let pixel = 0; pixel < labels.length; pixel++) if (labels[pixel] > BACKGROUND) buckets[0].push(pixel);
  for (const [level, bucket] of buckets.entries())
    for (let head = 0; head < bucket.length; head++) expand(bucket[head], level);
}

/** The pixel pairs between two basins: their count, and the sum of their edge probabilities from 0 to 255. */
interface Boundary {
  sum: number;
  length: number;
}

/**
 * Mean edge probability + weight × ln(depth / neutral depth), where depth is the smaller basin's area over the
 * boundary's length. A lean-to or a roof plane is shallow, so it takes a clearer edge to split it off than a house.
 */
function computeWallScore({ sum, length }: Boundary, smallerPixelCount: number, metresPerPixel: number): number {
  const depthMetres = (smallerPixelCount / length) * metresPerPixel;
  return sum / length / 255 + DEPTH_WEIGHT * Math.log(depthMetres / NEUTRAL_DEPTH_METRES);
}

/** Agglomerates basins, from the boundary with the lowest wall score. Returns each label's new label. */
function mergeBasins({ width, labels, edges }: RegionGrid, basinCount: number, metresPerPixel: number): Int32Array {
  const pixelCounts = new Int32Array(basinCount + 1);
  const neighbours = Array.from({ length: basinCount + 1 }, () => new Map<number, Boundary>());
  const addBoundary = (a: number, b: number, sum: number, length: number) => {
    const boundary = neighbours[a].get(b) ?? { sum: 0, length: 0 };
    boundary.sum += sum;
    boundary.length += length;
    neighbours[a].set(b, boundary);
    neighbours[b].set(a, boundary);
  };
  const addPixelPair = (pixel: number, next: number) => {
    if (labels[next] === BACKGROUND || labels[next] === labels[pixel]) return;
    addBoundary(labels[pixel], labels[next], Math.max(edges[pixel], edges[next]), 1);
  };
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (labels[pixel] === BACKGROUND) continue;
    pixelCounts[labels[pixel]]++;
    addPixelPair(pixel, pixel + 1);
    addPixelPair(pixel, pixel + width);
  }

  let roots = Int32Array.from(neighbours.keys());
  for (;;) {
    let weakest = { kept: 0, merged: 0, score: MIN_WALL_SCORE };
    for (const [kept, boundaries] of neighbours.entries()) {
      for (const [merged, boundary] of boundaries) {
        if (merged < kept) continue;
        const score = computeWallScore(boundary, Math.min(pixelCounts[kept], pixelCounts[merged]), metresPerPixel);
        if (score < weakest.score) weakest = { kept, merged, score };
      }
    }
    const { kept, merged } = weakest;
    if (kept === BACKGROUND) return roots;
    for (const [other, { sum, length }] of neighbours[merged]) {
      neighbours[other].delete(merged);
      if (other !== kept) addBoundary(kept, other, sum, length);
    }
    neighbours[merged].clear();
    pixelCounts[kept] += pixelCounts[merged];
    roots = roots.map((root) => (root === merged ? kept : root));
  }
}
