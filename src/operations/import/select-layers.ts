import type { RawLayer } from '../../formats/vector/data.ts';
import type { VectorSource } from '../../formats/vector/source.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { isBuildingClassName } from '../../platform/class-names.ts';
import { isBuilding } from '../../survey/shape.ts';
import { IMPORT_ROLES, type ImportChoices, type ImportRole } from './choices.ts';

const ROLE_NAME_TESTS: Record<ImportRole, (name: string) => boolean> = {
  buildings: (name) => isBuildingClassName(name) || /^(JMD|ZRZ)$|footprint/i.test(name),
  homesteads: (name) => /homestead|compound|宅基地|院落/i.test(name),
  workArea: (name) => /(^|[\W_])(work.?area|area|aoi|extent|boundary)([\W_]|$)|范围|测区|村界/i.test(name),
  reference: (name) =>
    /parcel|cadast|permit|earlier|(^|[\W_])(plots?|lots?|zd|jzd)([\W_]|$)|宗地|地块|地籍|审批/i.test(name),
};
const ALL_LAYERS = '*';
const PARCEL_FIELD = /^(ZDDM|ZDMJ|PZMJ)$|parcel|permit|宗地|批准/i;

const hasOnlyHomesteads = ({ features }: RawLayer) => !features.some(isBuilding);

/** What the names of the layers, of the file or of its fields suggest. Buildings are the default. */
export function guessRole(fileName: string, layers: readonly RawLayer[]): ImportRole {
  const findRole = (names: readonly string[]) => IMPORT_ROLES.find((role) => names.some(ROLE_NAME_TESTS[role]));
  const fieldNames = layers.flatMap(({ columns = [] }) => columns.map(({ name }) => name));
  const isOwnExport = fieldNames.includes('status') && fieldNames.includes('class');
  if (layers.length > 0 && layers.every(hasOnlyHomesteads)) return 'homesteads';
  if (isOwnExport) return 'buildings';
  const hasParcelFields = fieldNames.some((name) => PARCEL_FIELD.test(name));
  return (
    findRole(layers.map(({ name }) => name)) ?? findRole([fileName]) ?? (hasParcelFields ? 'reference' : 'buildings')
  );
}

export interface LayerSelection {
  readonly layers: readonly RawLayer[];
  /** Says which layer a name selected. */
  readonly warning?: Message;
  /** Set if the selection is arbitrary. */
  readonly ambiguity?: Message;
}

/** The chosen layers, or else those that suit `role`. Without a role, as in a conversion, every layer suits. */
export function selectLayers({ fileName, layers }: VectorSource, { role, layerNames }: ImportChoices): LayerSelection {
  const candidates = layers.filter(({ features }) => features.length > 0);
  const availableNames = candidates.map(({ name }) => name).join(', ');
  if (layerNames) {
    const isNamed = (layer: RawLayer, name: string) =>
      name === ALL_LAYERS || name.toLowerCase() === layer.name.toLowerCase();
    const chosenLayers = layers.filter((layer) => layerNames.some((name) => isNamed(layer, name)));
    const unknownNames = layerNames.filter((name) => !layers.some((layer) => isNamed(layer, name)));
    // With a role, a command has several files and one `--layer` option, so a name may be meant for another file.
    const isError = role ? chosenLayers.length === 0 && candidates.length > 1 : unknownNames.length > 0;
    if (isError)
      throw new RooftraceError('import.unknownLayer', {
        fileName,
        layerNames: unknownNames.join(', '),
        availableNames,
      });
    if (chosenLayers.length > 0) return { layers: chosenLayers };
  }
  // Rooftrace exports homesteads as a layer beside their buildings.
  const homesteadLayers = candidates.filter(hasOnlyHomesteads);
  const mainLayers = candidates.filter((layer) => !homesteadLayers.includes(layer));
  if (role === 'homesteads' && homesteadLayers.length > 0) return { layers: homesteadLayers };
  if (!role || mainLayers.length <= 1) return { layers };
  const matches = mainLayers.filter(({ name }) => ROLE_NAME_TESTS[role](name));
  const [layer = mainLayers[0]] = matches;
  const selected = role === 'buildings' ? [layer, ...homesteadLayers] : [layer];
  if (matches.length !== 1)
    return { layers: selected, ambiguity: createMessage('import.ambiguousLayer', { fileName, availableNames }) };
  return {
    layers: selected,
    warning: createMessage('import.selectedLayer', { fileName, layerName: layer.name, availableNames }),
  };
}
