import { createPixels, getPixelWords, type Pixels } from '../../platform/pixels.ts';

// The finest level has three quarters of all pixels, and encoding it as JPEG would take longer than reading the file.
// It is stored as 4 bits per pixel: the quantised luma residual against the next level.

const RESIDUAL_STEPS = Int8Array.of(-76, -48, -30, -18, -10, -5, -2, 0, 2, 5, 10, 18, 30, 48, 76);
const NO_DATA = 15;

/** Quantiser, indexed by the difference in `getLumaSum` plus 1020. */
const CODES = Uint8Array.from({ length: 2041 }, (_, i) => {
  const errors = [...RESIDUAL_STEPS].map((step) => Math.abs(4 * step - (i - 1020)));
  return errors.indexOf(Math.min(...errors));
});

/** Four times the luma of a pixel. */
const getLumaSum = (word: number) => (word & 0xff) + ((word >> 7) & 0x1fe) + ((word >> 16) & 0xff);

/** Returns two bytes for each pixel of `half` in the rectangle (left, top, width, height). */
export function encodeResiduals(
  fine: Pixels,
  half: Pixels,
  left: number,
  top: number,
  width: number,
  height: number,
): Uint8Array {
  const source = getPixelWords(fine);
  const means = getPixelWords(half);
  const codes = CODES;
  const stride = fine.width;
  const residuals = new Uint8Array(width * height * 2);
  for (let y = top, out = 0; y < top + height; y++) {
    for (
      let meanIndex = y * half.width + left, end = meanIndex + width, i = 2 * (y * stride + left);
      meanIndex < end;
      meanIndex++, i += 2
    ) {
      const zero = 1020 - getLumaSum(means[meanIndex]);
      for (let pixel = i; pixel <= i + stride; pixel += stride) {
        const a = source[pixel];
        const b = source[pixel + 1];
        residuals[out++] =
          (a === 0 ? NO_DATA : codes[zero + getLumaSum(a)]) | ((b === 0 ? NO_DATA : codes[zero + getLumaSum(b)]) << 4);
      }
    }
  }
  return residuals;
}

export function decodeResiduals(half: Pixels, residuals: Uint8Array): Pixels {
  const fine = createPixels(half.width * 2, half.height * 2);
  const means = getPixelWords(half);
  const target = getPixelWords(fine);
  for (let y = 0, meanIndex = 0; y < half.height; y++) {
    for (let i = 2 * y * fine.width, end = i + fine.width; i < end; i += 2, meanIndex++) {
      if (means[meanIndex] === 0) continue;
      target[i] = applyResidual(means[meanIndex], residuals[2 * meanIndex] & 15);
      target[i + 1] = applyResidual(means[meanIndex], residuals[2 * meanIndex] >> 4);
      target[i + fine.width] = applyResidual(means[meanIndex], residuals[2 * meanIndex + 1] & 15);
      target[i + fine.width + 1] = applyResidual(means[meanIndex], residuals[2 * meanIndex + 1] >> 4);
    }
  }
  return fine;
}

/** Reconstructed channel value, indexed by residual code and level. */
const RESIDUAL_LOOKUP = Uint8ClampedArray.from({ length: 15 * 256 }, (_, i) => (i & 0xff) + RESIDUAL_STEPS[i >> 8]);

function applyResidual(word: number, code: number): number {
  if (code === NO_DATA) return 0;
  const row = code << 8;
  return (
    0xff000000 |
    (RESIDUAL_LOOKUP[row | ((word >> 16) & 0xff)] << 16) |
    (RESIDUAL_LOOKUP[row | ((word >> 8) & 0xff)] << 8) |
    RESIDUAL_LOOKUP[row | (word & 0xff)]
  );
}
