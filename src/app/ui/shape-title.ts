import type { Shape } from '../../survey/shape.ts';
import { t } from '../language/translate.ts';

export const formatShapeTitle = ({ layer, number }: Shape) =>
  layer === 'buildings' ? t`Building ${number}` : t`Homestead ${number}`;
