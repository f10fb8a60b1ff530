import type { detection as english } from '../en/detection.ts';

export const detection: typeof english = {
  'detection.imageTooCoarse': ({ fileName, metres, maxMetres }) =>
    `“${fileName}”的像素大小为 ${metres.toPrecision(3)} 米，太粗，无法看清建筑。此模型需要 ${maxMetres} 米或更精细的影像。`,
};
