import { openFile } from '#platform/files';
import { alignProject } from '../formats/project/align.ts';
import { hasExtension, PROJECT_EXTENSION } from '../formats/registry.ts';
import type { ImportRole } from '../operations/import/choices.ts';
import { removeSuggestions, type SourceData, type SurveySource } from '../operations/source.ts';
import { computeFingerprint } from '../raster/fingerprint.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { Orthophoto } from '../raster/orthophoto.ts';
import { HOMESTEAD } from '../survey/shape.ts';
import { loadVector, parseShiftFlag, type VectorFlags } from './vector.ts';
import { omitDefaultEncoding } from './vector-options.ts';

export interface SourceFlags extends VectorFlags {
  readonly homesteads?: string;
  readonly checkedOnly?: boolean;
}

interface ProjectSource extends SurveySource {
  readonly image: ImageInfo;
}

/** A project file's survey, in the CRS of `image`, or else of the image that it was made on. */
export async function loadProjectSource(path: string, flags: VectorFlags, image?: Orthophoto): Promise<ProjectSource> {
  const { readProject } = await import('../formats/project/read.ts');
  const project = await readProject(await openFile(path));
  if (!image) return { image: project.image, georeference: project.image.placement, content: project.content };
  const id = await computeFingerprint(image.raster.files);
  return {
    image,
    georeference: image.placement,
    content: alignProject(project, { ...image, id }, parseShiftFlag(flags)),
  };
}

/** A VECTOR argument. A project file stays a survey, so that it gives what the app gives. */
export async function loadSource(
  path: string,
  flags: SourceFlags,
  image?: Orthophoto,
  role?: ImportRole,
): Promise<ProjectSource | SourceData> {
  const needsLayers = flags.vectorCrs || flags.homesteads || (flags.layer && !role);
  const source =
    hasExtension(path, PROJECT_EXTENSION) && !needsLayers
      ? await loadProjectSource(path, flags, image)
      : await loadVectorSource(path, flags, image, role);
  return flags.checkedOnly ? removeSuggestions(source) : source;
}

async function loadVectorSource(
  path: string,
  flags: SourceFlags,
  image?: Orthophoto,
  role?: ImportRole,
): Promise<SourceData> {
  const options = { image, keepsOffImageFeatures: true };
  const data = { ...(await loadVector(path, flags, { ...options, role })), crsToGround: image?.placement.crsToGround };
  if (flags.homesteads === undefined) return data;
  const { shift, layer, inputEncoding } = omitDefaultEncoding(flags);
  const { features } = await loadVector(
    flags.homesteads,
    { shift, layer, inputEncoding },
    { ...options, crs: data.crs, role: 'homesteads' },
  );
  const homesteads = features.map((feature) => ({
    ...feature,
    attributes: { ...feature.attributes, class: HOMESTEAD },
  }));
  return { ...data, layers: [...data.layers, { name: 'homesteads', features: homesteads }] };
}
