export type Position = readonly [x: number, y: number];

/** In GDAL's order: x′ = t[0] + t[1] x + t[2] y and y′ = t[3] + t[4] x + t[5] y. Pixel corners are whole numbers. */
export type Affine = readonly [number, number, number, number, number, number];

export const IDENTITY: Affine = [0, 1, 0, 0, 0, 1];

export const createTranslation = (x: number, y: number): Affine => [x, 1, 0, y, 0, 1];

export const createScaling = (x: number, y = x): Affine => [0, x, 0, 0, 0, y];

export function createRotation(radians: number): Affine {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [0, cos, -sin, 0, sin, cos];
}

export function transformPoint(t: Affine, [x, y]: Position): Position {
  return [t[0] + t[1] * x + t[2] * y, t[3] + t[4] * x + t[5] * y];
}

export function transformRings(t: Affine, rings: readonly (readonly Position[])[]): Position[][] {
  return rings.map((ring) => ring.map((position) => transformPoint(t, position)));
}

/** The transform that applies `steps` from first to last. */
export function composeAffines(...steps: Affine[]): Affine {
  return steps.reduce((a, b) => {
    const [x, y] = transformPoint(b, [a[0], a[3]]);
    return [
      x,
      b[1] * a[1] + b[2] * a[4],
      b[1] * a[2] + b[2] * a[5],
      y,
      b[4] * a[1] + b[5] * a[4],
      b[4] * a[2] + b[5] * a[5],
    ];
  });
}

export const getDeterminant = (t: Affine) => t[1] * t[5] - t[2] * t[4];

export function invertAffine(t: Affine): Affine {
  const d = getDeterminant(t);
  return composeAffines(createTranslation(-t[0], -t[3]), [0, t[5] / d, -t[2] / d, 0, -t[4] / d, t[1] / d]);
}

/** Lengths of the transformed unit vectors along x and y. */
export const getAxisScales = (t: Affine): Position => [Math.hypot(t[1], t[4]), Math.hypot(t[2], t[5])];
