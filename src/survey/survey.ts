import { type Affine, invertAffine, transformRings } from '../geo/affine.ts';
import { type Bounds, getUnionBounds, type Polygon } from '../geometry/polygon.ts';
import type { SurveyContent } from './content.ts';
import type { Edit } from './edit.ts';
import { hashValue } from './hash.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';
import { LAYER_NAMES, type LayerName, type Shape } from './shape.ts';
import { type ShapeEntry, ShapeIndex } from './shape-index.ts';
import type { VersionVector } from './versions.ts';

const createReplicaId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The document of one orthophoto. Only `apply` changes it. Each instance is one replica for version vectors. */
export class Survey {
  readonly crsToGround: Affine;
  readonly groundToCrs: Affine;
  readonly #replicaId: string;
  readonly #layers: Record<LayerName, ShapeIndex>;
  readonly #listeners = new Set<(edit: Edit) => void>();
  #settings = DEFAULT_SETTINGS;
  #buildingCount = 0;
  #writeCount = 0;
  #editCount = 0;
  /** Ids are sequential from a random base, so shapes that are created together are stored together. */
  #lastId: number;

  constructor(crsToGround: Affine, content?: SurveyContent, replicaId = createReplicaId()) {
    this.crsToGround = crsToGround;
    this.groundToCrs = invertAffine(crsToGround);
    this.#replicaId = replicaId;
    this.#lastId = hashValue(replicaId);
    this.#layers = { buildings: new ShapeIndex(this.toGround), homesteads: new ShapeIndex(this.toGround) };
    if (!content) return;
    this.apply({ put: content.shapes, settings: content.settings });
    this.reserveNumbers(content.lastNumbers);
  }

  /** From the orthophoto's CRS to local metres, in which tools and areas are computed. */
  readonly toGround = (polygon: Polygon): Polygon => transformRings(this.crsToGround, polygon);

  readonly toCrs = (ground: Polygon): Polygon => transformRings(this.groundToCrs, ground);

  get settings(): Settings {
    return this.#settings;
  }

  /** Count of the shown buildings. */
  get buildingCount(): number {
    return this.#buildingCount;
  }

  /** Count of the applied edits, undo and redo included. */
  get editCount(): number {
    return this.#editCount;
  }

  get lastNumbers(): Record<LayerName, number> {
    return { buildings: this.#layers.buildings.lastNumber, homesteads: this.#layers.homesteads.lastNumber };
  }

  allocateId(): number {
    return ++this.#lastId;
  }

  allocateNumber(layer: LayerName): number {
    return ++this.#layers[layer].lastNumber;
  }

  /** Makes `allocateNumber` return numbers above `lastNumbers`. */
  reserveNumbers(lastNumbers: Record<LayerName, number>): void {
    for (const name of LAYER_NAMES)
      this.#layers[name].lastNumber = Math.max(this.#layers[name].lastNumber, lastNumbers[name]);
  }

  /** The version of a new write by this replica. Undo never lowers the counter. */
  nextVersion(): VersionVector {
    return { [this.#replicaId]: ++this.#writeCount };
  }

  get(layer: LayerName, id: number): Shape | undefined {
    return this.#layers[layer].getEntry(id)?.shape;
  }

  /** Ground area, in m². */
  getArea({ layer, id }: Shape): number {
    return this.#layers[layer].getEntry(id)?.area ?? 0;
  }

  /** True for accepted shapes and for suggestions that pass both filters. Only these are counted and exported. */
  readonly isShown = (shape: Shape): boolean => this.#isEntryShown({ shape, area: this.getArea(shape) });

  /** Shapes of every status, sorted by number. */
  listAll(layer: LayerName): Shape[] {
    return sortByNumber([...this.#layers[layer].entries()]);
  }

  /** Sorted by number. */
  listShown(layer: LayerName): Shape[] {
    return sortByNumber([...this.#layers[layer].entries()].filter(this.#isEntryShown));
  }

  /** The shown entries whose bounds intersect `bounds` on the ground, unsorted. */
  searchShown(layer: LayerName, bounds: Bounds): ShapeEntry[] {
    return this.#layers[layer].search(bounds).filter(this.#isEntryShown);
  }

  /** Shapes of every status whose bounds intersect those of `ground`, sorted by number. */
  findNear(layer: LayerName, ground: readonly Polygon[]): Shape[] {
    return sortByNumber(this.#layers[layer].search(getUnionBounds(ground)));
  }

  /** Shapes of every status whose `homesteadId` or `group` is `id`, sorted by number. */
  findReferrers(layer: LayerName, id: number): Shape[] {
    return sortByNumber(this.#layers[layer].findReferrers(id));
  }

  getContent(): SurveyContent {
    const shapes = LAYER_NAMES.flatMap((name) => this.listAll(name));
    return { shapes, lastNumbers: this.lastNumbers, settings: this.#settings };
  }

  /** Applies an edit verbatim and returns its inverse. User edits go through `History.commit`, which stamps them. */
  apply(edit: Edit): Edit {
    const { put = [], remove = [], settings = {} } = edit;
    const previous = this.#settings;
    const created = put.filter(({ layer, id }) => !this.get(layer, id));
    const replaced = LAYER_NAMES.flatMap((name) => {
      const isInLayer = ({ layer }: Shape) => layer === name;
      const [removed, added] = this.#layers[name].change(put.filter(isInLayer), remove.filter(isInLayer));
      if (name === 'buildings') this.#buildingCount += this.#countShown(added) - this.#countShown(removed);
      return removed.map(({ shape }) => shape);
    });
    const keys = Object.keys(settings) as (keyof Settings)[];
    if (keys.length > 0) this.#settings = { ...previous, ...settings };
    if (keys.some((key) => ['minConfidence', 'modelConfidence', 'minArea'].includes(key)))
      this.#buildingCount = this.#countShown([...this.#layers.buildings.entries()]);
    this.#editCount++;
    for (const listener of this.#listeners) listener(edit);
    return { put: replaced, remove: created, settings: Object.fromEntries(keys.map((key) => [key, previous[key]])) };
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (edit: Edit) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #countShown(entries: readonly ShapeEntry[]): number {
    return entries.filter(this.#isEntryShown).length;
  }

  readonly #isEntryShown = ({ shape, area }: Pick<ShapeEntry, 'shape' | 'area'>): boolean => {
    if (shape.status !== 'suggested') return shape.status === 'accepted';
    const { minConfidence, modelConfidence, minArea } = this.#settings;
    return (shape.confidence ?? 1) >= (minConfidence ?? shape.threshold ?? modelConfidence) && area >= minArea;
  };
}

const sortByNumber = (entries: ShapeEntry[]) =>
  entries.map(({ shape }) => shape).sort((a, b) => a.number - b.number || a.id - b.id);
