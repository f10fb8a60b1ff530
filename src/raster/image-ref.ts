import { RooftraceError } from '../i18n/error.ts';
import { type FileRef, getFileName } from '../platform/files.ts';
import { MAX_PARTS } from './limits.ts';
import type { GeoreferenceOverride } from './resolve-georeference.ts';

/** The files and options that identify an orthophoto. It is structured-cloneable. */
export interface ImageRef {
  /** An image or its parts, with their sidecars, in any order. Other files are ignored. */
  readonly files: readonly FileRef[];
  /** Name of the directory, if `files` is a whole directory. */
  readonly folder?: string;
  readonly given?: GeoreferenceOverride;
  /** Reads an untagged white or black border as ground instead of nodata. */
  readonly keepsBorder?: boolean;
}

type Sidecar = keyof ReturnType<typeof listSidecarNames>;

export interface PartFiles extends Partial<Record<Sidecar, FileRef>> {
  readonly image: FileRef;
}

const TIFF_EXTENSION = /\.g?tiff?$/i;
const JPEG_PNG_EXTENSION = /\.(jpe?g|png)$/i;
const SIDECAR_EXTENSION = /\.(\w{2,4}w|wld|prj|xml|ovr|msk)$/i;

/** Candidate sidecar names in lower case, in GDAL's search order. */
export function listSidecarNames(imageName: string) {
  const name = imageName.toLowerCase();
  const [, stem = name, extension = 'tif'] = /^(.+)\.([^.]+)$/s.exec(name) ?? [];
  return {
    worldFile: [`${stem}.${extension[0]}${extension.at(-1)}w`, `${stem}.${extension}w`, `${stem}.wld`],
    prj: [`${stem}.prj`, `${name}.prj`],
    auxXml: [`${name}.aux.xml`],
    overviews: [`${name}.ovr`, `${stem}.ovr`],
    mask: [`${name}.msk`],
    maskOverviews: [`${name}.msk.ovr`],
  };
}

/** Selects the images by extension, and attaches their sidecars. */
export function groupImageFiles({ files, folder }: ImageRef): PartFiles[] {
  const named = files.map((file) => ({ file, name: getFileName(file) })).sort((a, b) => (a.name < b.name ? -1 : 1));
  const byName = new Map(named.map(({ file, name }) => [name.toLowerCase(), file]));
  const attachSidecars = ({ file, name }: (typeof named)[number]): PartFiles => {
    const find = (names: string[]) => names.map((sidecar) => byName.get(sidecar)).find(Boolean);
    return {
      image: file,
      ...Object.fromEntries(Object.entries(listSidecarNames(name)).map(([kind, names]) => [kind, find(names)])),
    };
  };
  // macOS writes an AppleDouble “._” file beside each file on a FAT volume.
  const filterByExtension = (pattern: RegExp) =>
    named.filter(({ name }) => pattern.test(name) && !name.startsWith('._'));
  const tiffs = filterByExtension(TIFF_EXTENSION).map(attachSidecars);
  // Beside TIFFs, a JPEG or PNG without a georeference is a preview or a logo.
  const jpegsAndPngs = filterByExtension(JPEG_PNG_EXTENSION)
    .map(attachSidecars)
    .filter(({ worldFile, auxXml }) => tiffs.length === 0 || worldFile || auxXml);
  const parts = [...tiffs, ...jpegsAndPngs];
  if (parts.length > MAX_PARTS) {
    throw new RooftraceError('mosaic.tooManyParts', {
      name: folder ?? named[0].name,
      count: parts.length,
      limit: MAX_PARTS,
    });
  }
  if (parts.length > 0) return parts;
  if (folder !== undefined) throw new RooftraceError('mosaic.noImages', { name: folder });
  // A file with an unknown extension is identified by its content.
  return [attachSidecars(named.find(({ name }) => !SIDECAR_EXTENSION.test(name)) ?? named[0])];
}
