import { createMessage, formatMessage, type Message } from '../i18n/catalog.ts';
import type { QualityMetrics } from './quality.ts';

const GRADES = ['good', 'fair', 'poor'] as const;

export type Grade = (typeof GRADES)[number];

export interface QualityCheckResult {
  readonly name: string;
  readonly grade: Grade;
  readonly text: string;
}

export interface QualityReport {
  readonly grade: Grade;
  readonly verdict: string;
  readonly findings: readonly QualityCheckResult[];
}

/** Values at which the grades fair and poor begin. They descend for a metric of which more is better. */
const GRADE_LIMITS = {
  resolution: [0.35, 0.7],
  blurred: [0.3, 0.85],
  smeared: [0.3, 0.7],
  noise: [7, 15],
  contrast: [70, 40],
  shadow: [0.3, Infinity],
};

type Metric = keyof typeof GRADE_LIMITS;

/** Grades each metric, and the image by its worst grade. `format` words the report, by default in English. */
export function createQualityReport(
  metrics: QualityMetrics,
  metresPerPixel: number,
  format: (message: Message) => string = formatMessage,
): QualityReport {
  const values = { ...metrics, resolution: metresPerPixel };
  const findings = (Object.keys(GRADE_LIMITS) as Metric[]).map((metric) => {
    const [value, limits] = [values[metric], GRADE_LIMITS[metric]];
    const grade = GRADES[limits.filter((limit) => (limits[0] < limits[1] ? value > limit : value < limit)).length];
    const measurement = createMessage(`quality.${metric}.value`, { value });
    const advice = createMessage(`quality.${metric}.advice`);
    return {
      name: format(createMessage(`quality.${metric}.name`)),
      grade,
      text: (grade === 'good' ? [measurement] : [measurement, advice]).map((message) => format(message)).join(' '),
    };
  });
  const grade = GRADES.findLast((candidate) => findings.some((finding) => finding.grade === candidate)) ?? 'good';
  return { grade, verdict: format(createMessage(`quality.verdict.${grade}`)), findings };
}
