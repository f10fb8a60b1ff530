import { t } from '../language/translate.ts';

export const ERROR_KIND_LABELS = { missing: t`Likely missing`, false: t`Likely false`, shifted: t`Likely shifted` };
