/** FF-SwinT's rule: `chromaticity · f1 + brightness · (f2 + darkCluster · ω) + vegetation · f3 > threshold`. */
export interface ShadowRule {
  readonly chromaticity: number;
  readonly brightness: number;
  readonly darkCluster: number;
  readonly vegetation: number;
  readonly threshold: number;
}

/** The paper gives no weights, and with positive ones its rule selects sunlit ground. Each image sets its threshold. */
export const DEFAULT_RULE_WEIGHTS = { chromaticity: 1, brightness: -1, darkCluster: -0.1, vegetation: -1 } as const;

export const CLUSTER_COUNT = 4;

/** Red, green and blue from 0 to 1. */
export type Colour = readonly [red: number, green: number, blue: number];

/** The paper's f2. */
export const computeLuminance = (r: number, g: number, b: number) => 0.46 * r + 0.5 * g + 0.04 * b;

/** Signed distance of a colour past the rule's threshold. `centres` holds the k-means centres, darkest first. */
export function computeRuleMargin(rule: ShadowRule, centres: Float32Array, r: number, g: number, b: number): number {
  const total = r + g + b + 1e-6;
  const chromaticity = (Math.abs(r / total - r) + Math.abs(g / total - g)) / 2;
  const darkCluster = findNearestCentre(r, g, b, centres) === 0 ? rule.darkCluster : 0;
  return (
    rule.chromaticity * chromaticity +
    rule.brightness * (computeLuminance(r, g, b) + darkCluster) +
    rule.vegetation * (g - Math.min(r, b)) -
    rule.threshold
  );
}

export function findNearestCentre(r: number, g: number, b: number, centres: Float32Array): number {
  let nearest = 0;
  let minDistance = Infinity;
  for (let i = 0; i < centres.length; i += 3) {
    const dr = r - centres[i];
    const dg = g - centres[i + 1];
    const db = b - centres[i + 2];
    const distance = dr * dr + dg * dg + db * db;
    if (distance < minDistance) {
      minDistance = distance;
      nearest = i / 3;
    }
  }
  return nearest;
}
