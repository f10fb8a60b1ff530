import { openFile } from '#platform/files';
import { type Affine, composeAffines, createTranslation } from '../geo/affine.ts';
import type { Crs } from '../geo/crs.ts';
import { tryParseCrs } from '../geo/crs-text.ts';
import { RooftraceError, wrapErrors } from '../i18n/error.ts';
import { type FileRef, readText } from '../platform/files.ts';
import { findDescendants, getChildText, parseXml } from '../platform/xml.ts';
import type { DeclaredGeoreference } from './resolve-georeference.ts';

const MAX_BYTES = 2 ** 24;

async function parseSidecar<T>(ref: FileRef, parse: (text: string, fileName: string) => T): Promise<T> {
  const file = await openFile(ref);
  const fileName = file.name;
  if (file.size > MAX_BYTES) throw new RooftraceError('sidecar.tooLarge', { fileName });
  return wrapErrors('sidecar.corrupt', { fileName }, async () => parse((await readText(file)).trim(), fileName));
}

function parseAffine(tokens: readonly string[], fileName: string): Affine {
  const invalidToken = tokens.find((token) => !/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(token));
  if (invalidToken) throw new RooftraceError('sidecar.invalidNumber', { fileName, token: invalidToken.slice(0, 24) });
  const [a, b, c, d, e, f] = tokens.map(Number);
  if (tokens.length !== 6) throw new RooftraceError('sidecar.invalidTransform', { fileName });
  return [a, b, c, d, e, f];
}

/** Returns undefined for an engineering CRS, which is not tied to the Earth. */
function parseSidecarCrs(text: string, fileName: string): Crs | undefined {
  if (text === '' || /^(LOCAL_CS|ENGCRS)/i.test(text)) return undefined;
  const crs = tryParseCrs(text);
  if (!crs) throw new RooftraceError('sidecar.unsupportedCrs', { fileName });
  return crs;
}

export function readWorldFile(ref: FileRef): Promise<Affine> {
  return parseSidecar(ref, (text, fileName) => {
    // Programs running in a locale with decimal commas write them in world files too.
    const [a, d, b, e, c, f] = parseAffine(text.replaceAll(',', '.').split(/\s+/), fileName);
    if (a * e === b * d) throw new RooftraceError('sidecar.invalidTransform', { fileName });
    // A world file locates the centre of the first pixel.
    return composeAffines(createTranslation(-0.5, -0.5), [c, a, b, f, d, e]);
  });
}

export const readPrj = (ref: FileRef) => parseSidecar(ref, parseSidecarCrs);

/** Reads the auxiliary metadata that GDAL and ArcGIS write. */
export function readAuxXml(ref: FileRef): Promise<DeclaredGeoreference & { noData?: number }> {
  return parseSidecar(ref, (text, fileName) => {
    const dataset = parseXml(text);
    const [esri] = findDescendants(dataset, 'GeodataXform');
    const wkt = getChildText(dataset, 'SRS') || getChildText(esri, 'SpatialReference', 'WKT');
    const transform = getChildText(dataset, 'GeoTransform');
    const noData = getChildText(dataset, 'PAMRasterBand', 'NoDataValue');
    return {
      crs: parseSidecarCrs(wkt ?? '', fileName),
      pixelToCrs: transform ? parseAffine(transform.split(/\s*,\s*/), fileName) : undefined,
      noData: noData ? Number(noData) : undefined,
    };
  });
}
