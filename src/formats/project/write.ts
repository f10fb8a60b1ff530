import type { ImageInfo } from '../../raster/image-info.ts';
import type { SurveyContent } from '../../survey/content.ts';

/** Changing the stored structure requires a higher version and a migration in `readProject`. */
export const VERSION = 2;
export const FORMAT = 'rooftrace-project';

export interface Project {
  /** `id` is the fingerprint of the image's files. */
  readonly image: ImageInfo & { readonly id: string };
  readonly content: SurveyContent;
}

/** JSON with one shape per line, so that two versions can be diffed. */
export function writeProject({ image, content: { shapes, lastNumbers, settings } }: Project): Blob {
  const { id: imageId, name, width, height, placement } = image;
  const head = JSON.stringify({
    format: FORMAT,
    version: VERSION,
    image: { id: imageId, name, width, height, placement },
    lastNumbers,
    settings,
  });
  return new Blob([
    head.slice(0, -1),
    ',"shapes":[\n',
    shapes.map((shape) => JSON.stringify(shape)).join(',\n'),
    '\n]}\n',
  ]);
}
