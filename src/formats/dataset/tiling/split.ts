export type Split = 'train' | 'val';

export interface SplitCandidate {
  readonly x: number;
  readonly y: number;
  /** Fraction of the tile that is not void. */
  readonly labelledFraction: number;
  readonly buildingCount: number;
}

interface Totals {
  tileCount: number;
  labelledArea: number;
  buildingCount: number;
}

const VALIDATION_FRACTION = 0.1;
const CORNER_SIGNS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
/** Quantiles of the tile positions at which a border is tried. They are few, so planning stays linear in the tile count. */
const BORDER_QUANTILES = [0, 0.3, 0.5, 0.6, 0.67, 0.73, 0.8, 0.85, 0.88, 0.9, 0.92, 0.95, 1];

/**
 * Overlapping tiles that are split at random leak, so validation takes one corner of the ground, and the tiles that
 * straddle its border are dropped. If every corner would cost over half of the tiles, all of them train.
 */
export function splitByGround<T extends SplitCandidate>(tiles: readonly T[], size: number): (T & { split: Split })[] {
  let best = { cost: Infinity, getSplit: (_: T): Split | undefined => 'train' };
  for (const [signX, signY] of CORNER_SIGNS) {
    const bordersY = listBorders(tiles.map(({ y }) => y * signY));
    for (const borderX of listBorders(tiles.map(({ x }) => x * signX))) {
      for (const borderY of bordersY) {
        const getSplit = ({ x, y }: T) => {
          const depth = Math.min(x * signX - borderX, y * signY - borderY);
          return depth >= 0 ? 'val' : depth <= -size ? 'train' : undefined;
        };
        const cost = computeCost(tiles, getSplit);
        if (cost < best.cost) best = { cost, getSplit };
      }
    }
  }
  return tiles.flatMap((tile) => {
    const split = best.getSplit(tile);
    return split ? [{ ...tile, split }] : [];
  });
}

/** Lowest where validation has a tenth of the labelled area and of the buildings, little void, and few tiles are dropped. */
function computeCost<T extends SplitCandidate>(tiles: readonly T[], getSplit: (tile: T) => Split | undefined): number {
  const createTotals = (): Totals => ({ tileCount: 0, labelledArea: 0, buildingCount: 0 });
  const totals = { train: createTotals(), val: createTotals(), dropped: createTotals() };
  for (const tile of tiles) {
    const total = totals[getSplit(tile) ?? 'dropped'];
    total.tileCount++;
    total.labelledArea += tile.labelledFraction;
    total.buildingCount += tile.buildingCount;
  }
  const { train, val, dropped } = totals;
  const droppedFraction = dropped.tileCount / tiles.length;
  if (val.buildingCount === 0 || train.labelledArea < val.labelledArea || droppedFraction > 0.5) return Infinity;
  const getError = (key: keyof Totals) => Math.abs(val[key] / (train[key] + val[key]) - VALIDATION_FRACTION);
  const relativeDensity = val.labelledArea / val.tileCount / (train.labelledArea / train.tileCount);
  return (
    2 * (getError('labelledArea') + getError('buildingCount') + Math.max(0, 1 - relativeDensity)) + droppedFraction
  );
}

function listBorders(positions: readonly number[]): number[] {
  const sorted = positions.toSorted((a, b) => a - b);
  const quantiles = sorted.length > 0 ? BORDER_QUANTILES : [];
  return [...new Set(quantiles.map((quantile) => sorted[Math.floor(quantile * (sorted.length - 1))]))];
}
