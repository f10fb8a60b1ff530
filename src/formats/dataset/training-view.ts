import { repairPolygon } from '../../geometry/overlay.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { FileRef } from '../../platform/files.ts';
import type { Feature } from '../../survey/shape.ts';
import { VOID } from '../voc/palette.ts';
import { traceMasks } from './annotation.ts';
import { getPixelSize, listBuildingLabels } from './buildings.ts';
import type { Dataset, DatasetTile, TileMasks } from './dataset.ts';
import { getTreeFile } from './files.ts';

/** For each label: a building class's name, `VOID`, or undefined for any other ground. */
type ClassMap = readonly (string | typeof VOID | undefined)[];

/** A dataset as training and evaluation use it: buildings against everything else. */
export interface TrainingView {
  readonly classMap: ClassMap;
  /** The split `all` is every tile. */
  listTileIds(split: string): string[];
  readTile(id: string): Promise<TileMasks & { readonly image: FileRef }>;
  /** In metres. */
  getPixelSize(id: string): number;
}

/** `buildingClassNames` are known to be kinds of building, whatever they are called. */
export function createTrainingView(dataset: Dataset, buildingClassNames: readonly string[] = []): TrainingView {
  const buildingLabels = listBuildingLabels(dataset, buildingClassNames);
  const tilesById = new Map(dataset.tiles.map((tile) => [tile.id, tile]));
  return {
    classMap: Array.from({ length: 256 }, (_, label) =>
      buildingLabels.has(label) ? dataset.classes[label - 1].name : label === VOID ? VOID : undefined,
    ),
    listTileIds(split) {
      const [entry] = dataset.missingEntries.get(split) ?? [];
      if (entry !== undefined)
        throw new RooftraceError('dataset.missingTile', { fileName: dataset.name, entry, split });
      const listed = dataset.tiles.filter(({ splits }) => splits.includes(split));
      return (listed.length === 0 && split === 'all' ? dataset.tiles : listed).map(({ id }) => id);
    },
    async readTile(id) {
      const tile = tilesById.get(id) as DatasetTile;
      return { ...(await dataset.readMasks(tile)), image: await getTreeFile(dataset.files, tile.imagePath) };
    },
    getPixelSize: (id) => getPixelSize(dataset, id),
  };
}

/** A tile's buildings and void, in pixels. */
export function traceTileFeatures(masks: TileMasks, classMap: ClassMap) {
  const { objects, voidPolygons } = traceMasks(masks);
  const buildings = objects.flatMap(({ label, polygons }, index): Feature[] => {
    const className = classMap[label];
    if (typeof className !== 'string') return [];
    const group = polygons.length > 1 ? { group: index } : {};
    return polygons.flatMap(repairPolygon).map((polygon) => ({ polygon, attributes: { class: className }, ...group }));
  });
  return { buildings, unknown: voidPolygons };
}
