import { getDecoder } from 'geotiff';
import { inflate } from '#platform/codecs';
import type { BlockDecoder, Samples } from './decoders.ts';
import type { Directory } from './directory.ts';

interface LercBlock {
  readonly width: number;
  readonly height: number;
  readonly pixels: readonly Samples[];
  /** 0 for each invalid pixel. Null if all pixels are valid. */
  readonly mask: Uint8Array | null;
}

const LERC_DEFLATE = 1;
const LERC_ZSTD = 2;
const TIFF_ZSTD = 50000;

/** geotiff.js's LERC decoder discards the validity mask, in which libtiff stores a binary alpha band and NaNs. */
export async function createLercDecoder(directory: Directory): Promise<BlockDecoder> {
  const { blockWidth, blockHeight, bandCount, planeCount, bitsPerSample, lercParameters } = directory;
  // @ts-expect-error The package has no type declarations.
  const { default: lerc } = await import('lerc');
  const outerCompression = lercParameters?.[1];
  const zstd = outerCompression === LERC_ZSTD && (await getDecoder(TIFF_ZSTD, { predictor: 1 } as never));
  const stride = bandCount / planeCount;
  // LERC falls back to raw samples, plus its headers and mask.
  const maxEncodedBytes = 2 * blockWidth * blockHeight * stride * (bitsPerSample / 8) + 1024;

  return async (compressed, rowCount) => {
    const inflated = outerCompression === LERC_DEFLATE ? await inflate(compressed, maxEncodedBytes) : compressed;
    const { buffer } = new Uint8Array(inflated);
    const encoded = zstd ? await zstd.decode(buffer) : buffer;
    const { width, height, pixels, mask }: LercBlock = lerc.decode(encoded, { returnPixelInterleavedDims: true });
    const [samples] = pixels;
    const storedStride = samples.length / (width * height);
    const isAlphaInMask = storedStride === stride - 1 && bitsPerSample === 8;
    if (width !== blockWidth || height < rowCount || !(storedStride === stride || isAlphaInMask))
      throw new Error(`a LERC block decodes to ${width} × ${height} × ${storedStride} samples`);
    if (isAlphaInMask) return { samples: appendAlpha(samples, storedStride, mask), stride };
    if (directory.sampleFormat === 3 && mask) {
      for (let i = 0; i < mask.length; i++) if (!mask[i]) samples.fill(NaN, i * stride, (i + 1) * stride);
    }
    return { samples, stride };
  };
}

function appendAlpha(samples: Samples, stride: number, mask: Uint8Array | null): Uint8Array {
  const pixelCount = samples.length / stride;
  const result = new Uint8Array(samples.length + pixelCount);
  for (let pixel = 0, input = 0, output = 0; pixel < pixelCount; pixel++) {
    for (let band = 0; band < stride; band++) result[output++] = samples[input++];
    result[output++] = mask?.[pixel] === 0 ? 0 : 255;
  }
  return result;
}
