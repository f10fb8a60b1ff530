import { openFile } from '#platform/files';
import { type Affine, getDeterminant, IDENTITY } from '../geo/affine.ts';
import { RooftraceError, wrapErrors } from '../i18n/error.ts';
import type { ByteSource, FileRef } from '../platform/files.ts';
import type { DecodedBlockCache } from './decoded-block-cache.ts';
import type { PartFiles } from './image-ref.ts';
import { openJpegOrPngLevel } from './jpeg-png.ts';
import { buildPyramid, type Pyramid } from './pyramid.ts';
import type { DeclaredGeoreference } from './resolve-georeference.ts';
import { readAuxXml, readPrj, readWorldFile } from './sidecars.ts';
import { hasAlphaBand } from './tiff/colour.ts';
import { type Directory, readDirectories } from './tiff/directory.ts';
import { readTiffGeoreference } from './tiff/georeference.ts';
import { createTiffPyramid } from './tiff/levels.ts';

/** One image file of a mosaic, with the georeference that it and its sidecars declare. */
export interface Part extends DeclaredGeoreference {
  readonly file: ByteSource;
  readonly pyramid: Pyramid;
  /** Whether the file has a nodata value, a mask or an alpha band in a TIFF. */
  readonly declaresNoData: boolean;
}

/** State shared by the parts of one image. */
export interface ReadContext {
  readonly blockCache: DecodedBlockCache;
  /** Sample value of white in parts of over 8 bits. Opening a part may raise it, so that all parts are scaled alike. */
  whiteLevel: number;
}

const SIGNATURES = [
  ['tiff', /^(II[*+]\0|MM\0[*+])/],
  ['jpeg', /^\xff\xd8\xff/],
  ['png', /^\x89PNG/],
] as const;

/** As in GDAL, an .aux.xml file overrides the embedded tags, which override a world file. */
export async function openPart(files: PartFiles, context: ReadContext): Promise<Part> {
  const file = await openFile(files.image);
  const format = await detectFormat(file);
  const auxMetadata = files.auxXml ? await readAuxXml(files.auxXml) : {};
  const embedded = await wrapErrors('image.corrupt', { fileName: file.name }, async (): Promise<Omit<Part, 'file'>> => {
    if (format === 'tiff') return openTiff(file, files, auxMetadata.noData, context);
    return {
      pyramid: buildPyramid(context.blockCache.wrapLevel(await openJpegOrPngLevel(file, format, auxMetadata.noData))),
      declaresNoData: auxMetadata.noData !== undefined,
    };
  });
  return {
    file,
    pyramid: embedded.pyramid,
    declaresNoData: embedded.declaresNoData,
    pixelToCrs:
      [auxMetadata.pixelToCrs, embedded.pixelToCrs].find(isValidTransform) ??
      (files.worldFile ? await readWorldFile(files.worldFile) : undefined),
    crs: auxMetadata.crs ?? embedded.crs ?? (files.prj ? await readPrj(files.prj) : undefined),
  };
}

/** Programs write the identity, or zeros, for an image without a georeference. */
const isValidTransform = (t?: Affine) =>
  t && Math.abs(getDeterminant(t)) > 0 && t.some((value, i) => value !== IDENTITY[i]);

async function detectFormat(file: ByteSource) {
  if (file.size === 0) throw new RooftraceError('image.empty', { fileName: file.name });
  const start = String.fromCharCode(...(await file.read(0, 256)));
  const format = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (format) return format;
  throw new RooftraceError(/<(!doctype )?html/i.test(start) ? 'image.isWebPage' : 'image.unknownFormat', {
    fileName: file.name,
  });
}

async function openTiff(file: ByteSource, files: PartFiles, noData: number | undefined, context: ReadContext) {
  const readExternalDirectories = async (ref: FileRef | undefined, role: Partial<Directory>) => {
    if (!ref) return [];
    const sidecar = await openFile(ref);
    const directories = await wrapErrors('sidecar.corrupt', { fileName: sidecar.name }, () => readDirectories(sidecar));
    return directories.map((directory) => ({ ...directory, ...role }));
  };
  const [full, ...others] = await readDirectories(file);
  const directories = [
    { ...full, noData: noData ?? full.noData },
    ...others,
    ...(await readExternalDirectories(files.overviews, { isOverview: true })),
    ...(await readExternalDirectories(files.mask, { isMask: true })),
    ...(await readExternalDirectories(files.maskOverviews, { isMask: true })),
  ];
  const declaresNoData =
    directories[0].noData !== undefined || hasAlphaBand(full) || directories.some(({ isMask }) => isMask);
  return { pyramid: await createTiffPyramid(directories, context), declaresNoData, ...readTiffGeoreference(full) };
}
