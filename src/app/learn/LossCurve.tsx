import { computeMean } from '../../geometry/numbers.ts';
import { t } from '../language/translate.ts';

const SMOOTHING_STEPS = 15;

export function LossCurve({ losses }: { losses: readonly number[] }) {
  const smoothed = losses.map((_, i) => computeMean(losses.slice(Math.max(0, i - SMOOTHING_STEPS), i + 1)));
  const maxLoss = 1.1 * Math.max(...smoothed);
  return (
    <svg viewBox="0 0 300 70" role="img" aria-label={t`The training loss`}>
      <path d="M0 0V70H300" fill="none" stroke="var(--quiet)" />
      <polyline
        points={smoothed
          .map((loss, i) => `${(300 * i) / Math.max(50, losses.length - 1)},${70 * (1 - loss / maxLoss)}`)
          .join(' ')}
        fill="none"
        stroke="var(--mantine-primary-color-filled)"
        strokeWidth={2}
      />
      <text
        x={298}
        y={11}
        textAnchor="end"
        fontSize={11}
        fill="var(--quiet)"
      >{t`loss ${smoothed[smoothed.length - 1].toFixed(3)}`}</text>
    </svg>
  );
}
