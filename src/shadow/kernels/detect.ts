import { clamp } from '../../geometry/numbers.ts';
import { getPixelWords, type Pixels } from '../../platform/pixels.ts';
import { computeRuleMargin, type ShadowRule } from '../rule.ts';

/** The fields of a calibration that classify one pixel. */
export interface PixelClassifier {
  readonly centres: Float32Array;
  readonly rule: ShadowRule;
  readonly evidence: Float32Array;
}

/** Colours are binned by the square root of each channel, which gives finer bins to dark levels. */
export const EVIDENCE_BINS = 64;
/** Evidence contributed by the calibrated rule, and the margin at which it saturates. */
export const RULE_VOTE = 0.25;
export const RULE_MARGIN = 0.1;
/** Evidence per unit of difference between the user's rule and the calibrated one, large enough to dominate. */
export const USER_VOTE = 20;

const BINS = Uint8Array.from({ length: 256 }, (_, level) => Math.sqrt(level * 16 + 0.5));

/** CPU equivalent of detect.wgsl. Returns two values per pixel: the shadow evidence, and 1 if `rule` marks it. */
export function detectOnCpu(
  pixels: Pixels,
  { centres, evidence, rule: calibrated }: PixelClassifier,
  rule: ShadowRule,
): Float32Array {
  const words = getPixelWords(pixels);
  const result = new Float32Array(words.length * 2);
  for (let i = 0; i < words.length; i++) {
    if (words[i] === 0) continue;
    const r = words[i] & 0xff;
    const g = (words[i] >> 8) & 0xff;
    const b = (words[i] >> 16) & 0xff;
    const calibratedMargin = computeRuleMargin(calibrated, centres, r / 255, g / 255, b / 255);
    const userMargin =
      rule === calibrated ? calibratedMargin : computeRuleMargin(rule, centres, r / 255, g / 255, b / 255);
    const colourEvidence = evidence[(BINS[r] * EVIDENCE_BINS + BINS[g]) * EVIDENCE_BINS + BINS[b]];
    result[2 * i] =
      colourEvidence +
      RULE_VOTE * clamp(calibratedMargin / RULE_MARGIN, -1, 1) +
      USER_VOTE * (userMargin - calibratedMargin);
    result[2 * i + 1] = userMargin > 0 ? 1 : 0;
  }
  return result;
}
