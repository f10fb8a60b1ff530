import { transformRings } from '../../geo/affine.ts';
import { createMaskTracer, type MaskRegion } from '../../geometry/mask-polygons.ts';
import { createRectangle, type Polygon } from '../../geometry/polygon.ts';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { type FileRef, getFileName } from '../../platform/files.ts';
import type { RawLayer } from '../vector/data.ts';
import { type MaskSource, openMask, VOID_VALUE } from './source.ts';

const BAND_PIXELS = 2 ** 24;
const MAX_REGION_COUNT = 1e6;
/** A photograph has a region for nearly every pixel. */
const MIN_PIXELS_PER_REGION = 10;
const MIN_PHOTOGRAPH_REGIONS = 5000;
/** Beside class numbers up to this one, 255 marks unlabelled pixels, as in PASCAL VOC. */
const MAX_CLASS_NUMBER = 31;

/** Each region of one value is a polygon. Zero and nodata are background. `files` are the mask and its sidecars. */
export function readMaskFile(files: readonly FileRef[]): Promise<RawLayer[]> {
  const fileName = getFileName(files[0]);
  return wrapErrors('mask.invalid', { fileName }, async () => {
    const mask = await openMask(files);
    const { width, height, crs, pixelToCrs } = mask;
    const toLayerCoordinates = (polygon: Polygon) => (pixelToCrs ? transformRings(pixelToCrs, polygon) : polygon);
    const regions = (await traceRegions(fileName, mask)).map(({ value, polygon }) => ({
      value,
      polygon: toLayerCoordinates(polygon),
    }));
    const values = [...new Set(regions.map(({ value }) => value))].filter((value) => value !== 255);
    const is255Void = values.length > 0 && values.every((value) => value <= MAX_CLASS_NUMBER);
    const isVoid = ({ value }: MaskRegion) => value === VOID_VALUE || (is255Void && value === 255);
    const features = regions
      .filter((region) => !isVoid(region))
      .map(({ value, polygon }) => ({ polygon, attributes: { value } }));
    const ignored = regions.filter(isVoid).map(({ polygon }) => polygon);
    return [
      {
        name: '',
        crs: pixelToCrs ? (crs ?? 'unknown') : 'pixels',
        size: [width, height],
        features,
        covered: [toLayerCoordinates([createRectangle(0, 0, width, height)])],
        ignored,
        skipped: 0,
      },
    ];
  });
}

async function traceRegions(fileName: string, { width, height, readRows }: MaskSource): Promise<MaskRegion[]> {
  const traceRow = createMaskTracer();
  const bandHeight = Math.ceil(BAND_PIXELS / width / 256) * 256;
  const regions: MaskRegion[] = [];
  for (let top = 0; top < height; top += bandHeight) {
    const band = await readRows(top, Math.min(bandHeight, height - top));
    for (let start = 0; start < band.length; start += width) {
      const endedRegions = traceRow(band.subarray(start, start + width));
      for (const region of endedRegions) regions.push(region);
      const maxCount = Math.min(
        MAX_REGION_COUNT,
        MIN_PHOTOGRAPH_REGIONS + (top * width + start) / MIN_PIXELS_PER_REGION,
      );
      if (regions.length > maxCount || endedRegions.some(({ value }) => !Number.isInteger(value)))
        throw new RooftraceError('mask.tooManyValues', { fileName });
    }
  }
  // A blank row ends every region.
  return regions.concat(traceRow(new Uint8Array(width)));
}
