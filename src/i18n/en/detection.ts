export const detection = {
  'detection.imageTooCoarse': ({
    fileName,
    metres,
    maxMetres,
  }: {
    fileName: string;
    metres: number;
    maxMetres: number;
  }) =>
    `“${fileName}” has pixels of ${metres.toPrecision(3)} m, too coarse to show buildings. This model needs ${maxMetres} m or finer.`,
};
