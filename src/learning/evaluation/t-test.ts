import computeStudentCdf from '@stdlib/stats-base-dists-t-cdf';
import { computeMean, computeSum } from '../../geometry/numbers.ts';

export interface PairedTest {
  readonly pairs: number;
  readonly meanDifference: number;
  readonly t: number;
  /** Two-sided. */
  readonly p: number;
}

/** Student's test of whether paired differences have a non-zero mean. `p` is NaN for fewer than two pairs. */
export function runPairedTTest(differences: readonly number[]): PairedTest {
  const pairs = differences.length;
  const meanDifference = computeMean(differences);
  const variance = computeSum(differences.map((value) => (value - meanDifference) ** 2)) / (pairs - 1);
  const t = meanDifference === 0 ? 0 : meanDifference / Math.sqrt(variance / pairs);
  return { pairs, meanDifference, t, p: 2 * computeStudentCdf(-Math.abs(t), pairs - 1) };
}

export const formatPValue = (p: number) => p.toPrecision(2);
