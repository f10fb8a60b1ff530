import { RooftraceError } from '../../i18n/error.ts';
import { isBuildingClassName } from '../../platform/class-names.ts';
import { HOMESTEAD } from '../../survey/shape.ts';
import type { Dataset } from './dataset.ts';
import { sanitizeLabelNames } from './legend.ts';

/** The labels of the kinds of building: a sole class, or those named like one, in `knownNames` or in the manifest. */
export function listBuildingLabels(dataset: Dataset, knownNames: readonly string[] = []): Set<number> {
  const { name: fileName, classes, hasClassNames, manifest } = dataset;
  if (classes.length === 1) return new Set([1]);
  if (!hasClassNames) throw new RooftraceError('dataset.noLegend', { fileName, classCount: classes.length });
  const known = new Set(
    [knownNames, manifest?.classes ?? []].flatMap((list) => [...list, ...sanitizeLabelNames(list)]),
  );
  const isBuilding = (name: string) => name !== HOMESTEAD && (known.has(name) || isBuildingClassName(name));
  const labels = classes.flatMap(({ name }, i) => (isBuilding(name) ? [i + 1] : []));
  if (labels.length > 0) return new Set(labels);
  throw new RooftraceError('dataset.noBuildingClass', {
    fileName,
    classNames: classes.map(({ name }) => name).join(', '),
  });
}

/** In metres, from a name such as “village-5cm”. */
export const parseResolutionFromName = (name: string) =>
  Number(/(\d+(?:\.\d+)?)cm(?:\.zip|[\\/])?$/i.exec(name)?.[1]) / 100 || undefined;

/** In metres: the manifest's, or else the one in the dataset's name. */
export function findPixelSize({ name, manifest }: Dataset, tileId: string): number | undefined {
  return manifest?.tiles.get(tileId)?.metresPerPixel ?? manifest?.metresPerPixel ?? parseResolutionFromName(name);
}

export function getPixelSize(dataset: Dataset, tileId: string): number {
  const metres = findPixelSize(dataset, tileId);
  if (!metres) throw new RooftraceError('dataset.noPixelSize', { fileName: dataset.name });
  return metres;
}
